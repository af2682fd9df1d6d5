"""Deciding whether the full screen can run, and starting it."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from tui2048.cli.closing import play_and_close
from tui2048.cli.common import warn
from tui2048.play.daily import daily_result
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.plugin import debug
from tui2048.render.look import Look
from tui2048.storage.files import replace_file
from tui2048.storage.paths import Paths

if TYPE_CHECKING:
    from tui2048.terminal.modes import Tty
    from tui2048.ui.app import FirstScreen, GameApp

_TEXTUAL_SETTINGS = {
    "TEXTUAL_FPS": "500",  # A ceiling, so that a key never waits for the next frame.
    # The rest matter only where one of Textual's own drivers is used.
    "TEXTUAL_SMOOTH_SCROLL": "0",
    "TEXTUAL_DISABLE_KITTY_KEY": "1",
    "ESCDELAY": "300",
}


def has_terminal() -> bool:
    """Textual draws on standard error, so all three streams must be the terminal."""
    if os.environ.get("TEXTUAL_DRIVER"):  # It may need none, as that of `textual serve` does not.
        return True
    if sys.platform != "win32" and not is_capable(os.environ.get("TERM", "")):
        return False
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def is_capable(term: str) -> bool:
    return term not in ("", "dumb", "unknown")


def set_up_textual() -> None:
    """Textual reads its settings as it is imported."""
    for name, value in _TEXTUAL_SETTINGS.items():
        os.environ.setdefault(name, value)


def run_screen(first: FirstScreen) -> int:
    """Run the app on one screen. `first` must import it only when called, after Textual's setup."""
    debug.use_log((paths := Paths.find()).debug_log)
    session = Session(paths)
    return play_and_close(session, lambda: run_full_screen(session, first))


def run_full_screen(session: Session, opening: Game | FirstScreen) -> int:
    """Run the app, on a game or else straight into another screen. Return the exit status."""
    set_up_textual()
    gc.disable()  # Starting makes little garbage, and looking for some is slow.
    if sys.platform == "win32" or os.environ.get("TEXTUAL_DRIVER"):
        app = _run_app(session, opening, None)
    else:
        from tui2048.ui.first_frame import play_while_importing, taken_terminal

        look = Look.of(session.preferences.theme(session.catalog))
        with taken_terminal(look) as tty:
            if isinstance(opening, Game):
                play_while_importing(tty, session, opening, look)
            app = _run_app(session, opening, tty)
    with suppress(OSError):  # The terminal may have gone.
        # Down here text can be selected and copied, which the full screen does not allow.
        if not session.paths.operator:  # A served player's standard error is the operator's.
            warn(*session.notices.told)
        if debug.log:
            warn(f"the plugins' tracebacks and output are in {debug.log}")
        if app.crash is not None:
            warn(_crash_report(app.crash, session))
        elif app.seat and (result := daily_result(app.seat.state)):
            print(result)
    return app.return_code or 0


def _run_app(session: Session, opening: Game | FirstScreen, tty: Tty | None) -> GameApp:
    import asyncio
    from selectors import SelectSelector

    from tui2048.ui.app import GameApp

    app = GameApp(session, opening, tty)
    gc.freeze()
    gc.enable()
    # On macOS, only select() can watch every kind of terminal device.
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(SelectSelector())) as runner:
        runner.run(app.run_async())
        signal.set_wakeup_fd(-1)  # A second signal may come while the loop closes its end of it.
    return app


def _crash_report(error: Exception, session: Session) -> str:
    import traceback

    report = f"crashed with {type(error).__name__}: {error}."
    details = session.paths.cache / "crash.txt"
    with suppress(OSError):
        replace_file(details, "".join(traceback.format_exception(error)).encode(errors="replace"))
        report += f" Details are in {details}"
    return report
