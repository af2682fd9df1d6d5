"""How much one player may store."""

import os
from contextlib import suppress
from pathlib import Path

from tui2048.core.text import Problem

_BETWEEN_COUNTS = 1 << 20
"""Measure the folder again after this much, as the player's other terminals write there too."""
_BLOCK = 4096


class Quota:
    def __init__(self, home: Path, mib: int) -> None:
        self._home, self._mib = home, mib
        self._left = 0

    def spend(self, size: int) -> None:
        if size > self._left:
            self._left = min((self._mib << 20) - _size_of(self._home), _BETWEEN_COUNTS)
        if size > self._left:
            raise Problem(
                f"Your {self._mib} MiB on this server are full. To play on, delete a game in Games."
            )
        self._left -= size


def _size_of(folder: Path | str) -> int:
    """A small file counts as a block, so that their number is bounded too."""
    size = 0
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                size += max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                size += _size_of(entry.path) if entry.is_dir(follow_symlinks=False) else 0
    return size
