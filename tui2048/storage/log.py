"""One game's file: append-only, and shared safely with other terminals and programs."""

from __future__ import annotations

import errno
import os
from contextlib import suppress
from typing import BinaryIO

from tui2048.core.events import Played
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.codec import decode, encode
from tui2048.storage.files import Stamp, lock, look_at, read_limited, replace_file, stamp_of
from tui2048.storage.fold import MAX_LOG_BYTES, Fold
from tui2048.storage.paths import Paths

_SNAPSHOT_AFTER = 1000
"""A snapshot is written once it would save folding this many lines."""

_LOCK_PATIENCE = 1.0

_TAIL = 4096
"""How many bytes are compared even if the stamp is the same, as file times move in steps."""


class Outdated(Exception):
    """The file had more events. They are in the timeline now, up to any `damage`."""


class Diverged(Exception):
    """The file holds something else, and writing there would destroy it."""


class GameLog:
    def __init__(self, paths: Paths, id: str, content: bytes) -> None:
        """Fold `content`, which is still to be saved."""
        self._paths = paths
        self.damage: str | None = None
        """What is wrong with the line at which reading stopped."""
        self.torn = False
        """Whether the last line was cut off. The next append replaces it."""
        self._fold = Fold(content)
        if len(content) > _SNAPSHOT_AFTER * 16 and (saved := read_cache(paths.snapshot(id))):
            self._fold.skip_to(saved, content)
        self.rename(id)
        self._snapshot_lines = self._fold.lines
        self._read_on(content[self._fold.size :])

    @classmethod
    def read(cls, paths: Paths, id: str) -> GameLog:
        path = paths.log(id)
        stamp = look_at(path)
        log = cls(paths, id, read_limited(path, MAX_LOG_BYTES))
        log.size, log.stamp = log._fold.size, stamp
        log.save_snapshot()
        return log

    def rename(self, id: str) -> None:
        """From now on, save to another file."""
        self.id, self.path = id, self._paths.log(id)
        self.size = 0
        """How many bytes of the timeline's log are in the file."""
        self.stamp: Stamp | None = None
        """The file's stamp when we last knew all that it holds."""
        self._snapshot_lines = 0

    @property
    def timeline(self) -> Timeline:
        return self._fold.timeline

    @property
    def saved(self) -> bool:
        return self.size == self._fold.size

    @property
    def unsaved_moves(self) -> int:
        return self._fold.content.count(b'"moved"', self.size)

    def content(self) -> bytes:
        """The sound part of the log, saved or not, ending with a line break."""
        content = bytes(self._fold.content)
        return content if content.endswith(b"\n") else content + b"\n"

    def check_current(self) -> None:
        """Raise `Outdated` or `Diverged` if the file has changed in that way."""
        if look_at(self.path) != self.stamp:
            with suppress(OSError), self.path.open("rb") as file:
                self._follow(self._compare(file))

    def append(self, event: Played) -> None:
        """Record `event`, or raise `Outdated` and record nothing.

        After an `OSError` or `Diverged` the event is recorded all the same, and still to be saved.
        """
        before = self.timeline.state
        try:
            with self._locked() as file:
                self._follow(self._compare(file))
                self._take(event)
                self._write(file)
        except (OSError, Diverged):
            if self.timeline.state is before:
                self._take(event)
            raise

    def save(self) -> None:
        """Write whatever the file lacks, or raise `Diverged`. The timeline is left as it is.

        A file that was deleted while it had every event stays deleted.
        """
        if self.saved:
            with suppress(OSError), self.path.open("rb") as file:
                self._compare(file)
        if not self.saved:
            with self._locked() as file:
                self._compare(file)
                if not self.saved:
                    self._write(file)

    def save_snapshot(self) -> None:
        if self.saved and self._fold.lines - self._snapshot_lines >= _SNAPSHOT_AFTER:
            write_cache(self._paths.snapshot(self.id), self._fold.snapshot())
            self._snapshot_lines = self._fold.lines

    def _locked(self) -> BinaryIO:
        """Open the file, locked until it is closed."""
        patience = _LOCK_PATIENCE if self.saved else 0
        if not self.path.exists():  # It is new, or was deleted while still being played.
            self.size = 0
            replace_file(self.path, bytes(self._fold.content))  # A kill must not leave it empty.
        file = self.path.open("r+b", buffering=0)
        try:
            lock(file, patience)
        except BaseException:
            file.close()
            raise
        return file

    def _compare(self, file: BinaryIO) -> bytes:
        """Find out how much of our log the file holds. Return what it has beyond all of that."""
        stamp, ours = stamp_of(os.fstat(file.fileno())), self._fold.content
        if stamp == self.stamp and stamp[0] == self.size:
            start = file.seek(max(0, self.size - _TAIL))
            if file.read(_TAIL + 1) == ours[start : self.size]:
                return b""
        file.seek(0)
        held = file.read() if stamp[0] <= MAX_LOG_BYTES else None
        self.stamp = None
        if held is not None and held.startswith(ours):
            self.size = len(ours)
        elif held is not None and ours.startswith(held):
            self.size = len(held)
        elif held is not None and (whole := _before_torn_line(held)) and ours.startswith(whole):
            self.size = len(whole)
            return b""
        else:
            self.size = 0
            raise Diverged
        if len(held) == self.size:
            self.stamp = stamp
        return held[self.size :]

    def _follow(self, rest: bytes) -> None:
        if rest:
            before = self.timeline.state
            self._read_on(rest)
            self.size = self._fold.size
            if self.damage or self.timeline.state is not before:
                raise Outdated

    def _read_on(self, rest: bytes) -> None:
        start = self._fold.size
        try:
            self._fold.feed(rest)
        except Problem as problem:
            self.torn = b"\n" not in rest[self._fold.size - start :]
            self.damage = None if self.torn else str(problem)

    def _take(self, event: Played) -> None:
        self.timeline.apply(event)
        line_break = b"" if self._fold.content.endswith(b"\n") else b"\n"
        self._fold.count(line_break + encode(event))

    def _write(self, file: BinaryIO) -> None:
        if self._fold.size > MAX_LOG_BYTES:
            raise OSError(errno.EFBIG, "the game has reached the limit on a log's size")
        try:
            if file.seek(0, os.SEEK_END) > self.size:
                file.truncate(file.seek(self.size))
            while file.tell() < self._fold.size:
                file.write(self._fold.content[file.tell() :])
        except OSError:
            file.truncate(self.size)
            raise
        self.size, self.torn = self._fold.size, False
        self.stamp = stamp_of(os.fstat(file.fileno()))


def _before_torn_line(content: bytes) -> bytes:
    """`content` without its last line, if that was cut off."""
    end = content.rfind(b"\n") + 1
    try:
        decode(content[end:])
    except Problem:
        return content[:end]
    return content
