"""Getting appended moves onto the disk itself, away from the input path."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from tui2048.storage.files import replace_file

_DELAY = 1.0
"""Seconds from a move to its sync: the most that a power cut can cost. A kill costs nothing."""


class Syncer:
    """Syncs the logs that were played, and keeps `last_game` naming the latest of them."""

    def __init__(self, last_game: Path) -> None:
        self._last_game = last_game
        self._played: dict[Path, None] = {}
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None

    def opened(self, log: Path) -> None:
        """Make `log` the game to resume, at once."""
        self.played(log)
        self._point_at(log)

    def played(self, log: Path) -> None:
        with self._lock:
            self._played.pop(log, None)
            self._played[log] = None
            if self._timer is None:
                self._timer = threading.Timer(_DELAY, self.flush)
                self._timer.daemon = True
                self._timer.start()

    def flush(self) -> None:
        with self._lock:
            logs, self._played = list(self._played), {}
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None
            if logs:
                self._point_at(logs[-1])
        for log in logs:
            with suppress(OSError), log.open("r+b") as file:
                os.fsync(file.fileno())

    def _point_at(self, log: Path) -> None:
        name = os.fsencode(log.stem) + b"\n"
        with self._lock, suppress(OSError):
            if log.exists() and not (
                self._last_game.exists() and self._last_game.read_bytes() == name
            ):
                replace_file(self._last_game, name)
