"""Deciding whether the full screen can run, and starting it."""

import gc
import os
import sys

from tui2048.cli.common import warn
from tui2048.daily import daily_result
from tui2048.session import Session
from tui2048.storage.log import GameLog


def has_terminal() -> bool:
    """Textual draws on standard error, so all three streams must be the terminal."""
    if sys.platform != "win32" and os.environ.get("TERM", "") in ("", "dumb", "unknown"):
        return False
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def run_full_screen(session: Session, replay: GameLog | None = None) -> int:
    """Run the app, on the open game or else straight into a replay. Return the exit status."""
    for stale in ("COLUMNS", "LINES"):
        os.environ.pop(stale, None)
    # Textual reads these when it is imported.
    os.environ.setdefault("TEXTUAL_FPS", "240")  # The most; it draws only when something changed.
    os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("ESCDELAY", "300")
    gc.disable()  # Importing makes no garbage, and looking for it takes a tenth of the start.
    from tui2048.ui.app import GameApp

    app = GameApp(session, replay)
    gc.freeze()
    gc.enable()
    app.run()
    try:
        if app.crash is not None:
            warn(app.crash)
        elif hasattr(session, "game") and (result := daily_result(session.state)):
            print(result)  # Here it can be selected, which the full screen does not allow.
    except OSError:
        pass  # The terminal has gone.
    return app.return_code or 0
