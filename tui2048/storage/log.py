"""One game's file: append-only, and shared safely between terminals."""

from __future__ import annotations

import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tui2048.core.events import Played
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.codec import encode
from tui2048.storage.files import read_limited, replace_file
from tui2048.storage.fold import MAX_LOG_BYTES, Fold

_SNAPSHOT_AFTER = 1000
"""A snapshot is written once it would save folding this many lines."""

_LOCK_PATIENCE = 1.0


class Outdated(Exception):
    """Another terminal changed the log. Unless `caught_up`, the log must be read anew."""

    def __init__(self, *, caught_up: bool) -> None:
        self.caught_up = caught_up


class GameLog:
    def __init__(self, path: Path, snapshot: Path, content: bytes, *, stored: bool) -> None:
        """Fold `content`, which is either `stored` at `path` or still to be saved there."""
        self.path = path
        self.damage: str | None = None
        """What is wrong with the line at which reading stopped."""
        self.torn = False
        """Whether the last line was cut off. The next append replaces it."""
        self._snapshot = snapshot
        self._fold = Fold(content)
        if saved := read_cache(snapshot):
            self._fold.skip_to(saved, content)
        self._snapshot_lines = self._fold.lines
        self._read_on(content[self._fold.size :])
        self.size = self._fold.size if stored else 0
        """How many bytes of the timeline's log are in the file."""

    @classmethod
    def read(cls, path: Path, snapshot: Path) -> GameLog:
        log = cls(path, snapshot, read_limited(path, MAX_LOG_BYTES), stored=True)
        log.save_snapshot()
        return log

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def timeline(self) -> Timeline:
        return self._fold.timeline

    @property
    def saved(self) -> bool:
        return self.size == self._fold.size

    def content(self) -> bytes:
        """The sound part of the file, ending with a line break."""
        return bytes(self._fold.content).rstrip() + b"\n"

    def check_current(self) -> None:
        """Raise `Outdated` if another terminal has played on."""
        with suppress(OSError):
            if self.path.stat().st_size != self.size:
                with self.path.open("rb") as file:
                    self._catch_up(file)

    def append(self, event: Played) -> None:
        """Record `event`, or raise `Outdated` and record nothing.

        After an `OSError` the event is in the timeline all the same, and the next append tries to
        save it again, so a disk that fills and is cleared loses nothing.
        """
        try:
            file = self._open_current()
        except OSError:
            self._take(event)
            raise
        with file:
            self._take(event)
            self._write(file)

    def save(self) -> None:
        """Write whatever is not in the file yet."""
        if not self.saved:
            with self._open_current() as file:
                self._write(file)

    def save_snapshot(self) -> None:
        if self.saved and self._fold.lines - self._snapshot_lines >= _SNAPSHOT_AFTER:
            write_cache(self._snapshot, self._fold.snapshot())
            self._snapshot_lines = self._fold.lines

    def _open_current(self) -> BinaryIO:
        """Open the file, locked until it is closed, with nothing in it that we have not read."""
        if not self.path.exists():  # It is new, or was deleted while still being played.
            replace_file(self.path, bytes(self._fold.content))  # A kill must not leave it empty.
            self.size = self._fold.size
        file = self.path.open("r+b", buffering=0)
        try:
            _lock(file, _LOCK_PATIENCE if self.saved else 0)
            self._catch_up(file)
        except BaseException:
            file.close()
            raise
        return file

    def _catch_up(self, file: BinaryIO) -> None:
        length, known = os.fstat(file.fileno()).st_size, self.size
        self.torn = False
        if length == known:
            return
        if not known < length <= MAX_LOG_BYTES:
            raise Outdated(caught_up=False)
        file.seek(known)
        rest = file.read()
        if not self.saved:
            self.torn = b"\n" not in rest
            if not self.torn:
                raise Outdated(caught_up=False)
            return
        events = self._read_on(rest)
        self.size = self._fold.size
        if events or self.damage:
            raise Outdated(caught_up=not self.damage)

    def _read_on(self, rest: bytes) -> int:
        """Fold in what follows in the file, and return the number of events."""
        start, events = self._fold.size, 0
        try:
            for _ in self._fold.feed(rest):
                events += 1
        except Problem as problem:
            self.torn = b"\n" not in rest[self._fold.size - start :]
            self.damage = None if self.torn else str(problem)
        return events

    def _take(self, event: Played) -> None:
        self.timeline.apply(event)
        line_break = b"" if self._fold.content.endswith(b"\n") else b"\n"
        self._fold.count(line_break + encode(event))

    def _write(self, file: BinaryIO) -> None:
        if self._fold.size > MAX_LOG_BYTES:
            raise OSError(errno.EFBIG, "the game has reached the limit on a log's size")
        start = self.size
        try:
            if self.torn:
                file.truncate(start)
            file.seek(start)
            while file.tell() < self._fold.size:
                file.write(self._fold.content[file.tell() :])
        except OSError:
            file.truncate(start)
            raise
        self.size, self.torn = self._fold.size, False


def _lock(file: BinaryIO, patience: float) -> None:
    """Wait briefly for the lock: its holder only appends a line, unless it has been stopped."""
    if sys.platform == "win32":
        return None
    import fcntl

    deadline = time.monotonic() + patience
    while True:
        try:
            return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                raise OSError(errno.EAGAIN, "another process has the game locked") from None
            time.sleep(0.001)
        except OSError:
            return None  # Some network file systems have no locks; saving matters more.
