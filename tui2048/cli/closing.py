"""Ending a session in which games were played, so that no move is dropped without a word."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tui2048.cli.common import warn
from tui2048.play.game import StoredGame
from tui2048.play.session import Session
from tui2048.play.words import plural

_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


def play_and_close(session: Session, play: Callable[[], int]) -> int:
    """Return the status of `play`, or 1 if it went well but left moves unsaved."""
    endings = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    for number in endings:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        status = play()
    finally:
        for number in endings:  # After a hang-up, the shell sends another.
            signal.signal(number, signal.SIG_IGN)
        session.notices.on_added = lambda: None
        session.notices.take()
        with suppress(KeyboardInterrupt):  # A second Ctrl-C must not skip what follows.
            session.close()
        unsaved = session.shelf.put_aside()
        with suppress(OSError):  # The terminal may have gone.
            warn(*session.notices.take())
            for game, path in unsaved:
                _tell(game, path)
        for number in endings:
            signal.signal(number, signal.SIG_DFL)
    return status or int(bool(unsaved))


def _tell(game: StoredGame, path: Path | None) -> None:
    log = game.log
    what = plural(log.unsaved_moves, "move") if log.unsaved_moves else "the last change"
    lost = f"game {game.id} has {what} unsaved: {game.trouble}."
    if path:
        warn(f"{lost} The whole game is kept in {path}, and the next start takes it back.")
    else:
        print(log.content().decode(), end="", file=sys.stderr)
        copy = log.path.with_stem(f"{game.id}.kept")
        warn(f"{lost} No folder would take it. To keep it, save the lines above as {copy}")
