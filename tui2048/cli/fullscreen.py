"""Deciding whether the full screen can run, and starting it."""

import os
import sys
import traceback
from contextlib import suppress

from tui2048.cli.common import warn
from tui2048.core.timeline import Timeline
from tui2048.play.daily import daily_result
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.storage.files import replace_file
from tui2048.ui.startup import importing_textual


def has_terminal() -> bool:
    """Textual draws on standard error, so all three streams must be the terminal."""
    if sys.platform != "win32" and os.environ.get("TERM", "") in ("", "dumb", "unknown"):
        return False
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def run_full_screen(session: Session, opening: Game | Timeline) -> int:
    """Run the app, on a game or else straight into a replay. Return the exit status."""
    with importing_textual():
        from tui2048.ui.app import GameApp

        app = GameApp(session, opening)
    app.run()
    with suppress(OSError):  # The terminal may have gone.
        # Down here text can be selected and copied, which the full screen does not allow.
        warn(*session.notices.told)
        if app.crash is not None:
            warn(_crash_report(app.crash, session))
        elif app.seat and (result := daily_result(app.seat.state)):
            print(result)
    return app.return_code or 0


def _crash_report(error: Exception, session: Session) -> str:
    report = f"crashed with {type(error).__name__}: {error}. Your moves are saved."
    details = session.paths.cache / "crash.txt"
    with suppress(OSError):
        replace_file(details, "".join(traceback.format_exception(error)).encode(errors="replace"))
        report += f" Details are in {details}"
    return report
