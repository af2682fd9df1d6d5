"""Folding the lines of a log into a timeline."""

from __future__ import annotations

import io
import zlib
from codecs import BOM_UTF8
from typing import Any

from tui2048.core.events import Started
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.storage.codec import NewerFormat, decode, usual_moves

MAX_LOG_BYTES = 128 << 20


class Fold:
    """A timeline, and the part of its log that went into it. The rules check every event."""

    def __init__(self, content: bytes) -> None:
        """Read the first event of `content`. `feed` takes the rest, from `size` on."""
        body = content.removeprefix(BOM_UTF8).lstrip()
        if not body:
            raise Problem("the file is empty")
        first = io.BytesIO(body).readline()
        self.content = bytearray()
        self.lines = 0
        self.count(content[: len(content) - len(body)])
        try:
            started = decode(first)
            if not isinstance(started, Started):
                raise Problem('a log must begin with a "started" event')
            self.timeline = Timeline(started)
        except NewerFormat:
            raise
        except Problem as problem:
            raise self._at_line(problem) from None
        self.count(first)

    @property
    def size(self) -> int:
        return len(self.content)

    def feed(self, content: bytes) -> None:
        """Fold in each event, up to a line that is wrong. That one raises `Problem`."""
        start = self.size
        while (at := self.size - start) < len(content):
            if not self._feed_streak(content, at):
                self._feed_line(content[at : content.find(b"\n", at) + 1 or len(content)])

    def _feed_streak(self, content: bytes, at: int) -> int:
        lines, moves, times = usual_moves(content, at)
        if not moves:
            return 0
        length = self.timeline.apply_streak(moves, times)
        self.count(b"".join(lines[:length]))
        return length

    def _feed_line(self, line: bytes) -> None:
        if not line.isspace():
            try:
                event = decode(line)
                if isinstance(event, Started):
                    raise Problem("the game has already started")
                self.timeline.apply(event)
            except Problem as problem:
                raise self._at_line(problem) from None
        self.count(line)

    def count(self, content: bytes) -> None:
        """Note that `content` follows in the log, and that the timeline has its events."""
        self.content += content
        self.lines += content.count(b"\n")

    def snapshot(self) -> list[Any]:
        return [self.size, zlib.crc32(self.content), self.timeline.snapshot()]

    def skip_to(self, snapshot: list[Any], content: bytes) -> None:
        """Carry on from `snapshot`, if `content` begins with the bytes that it was made from."""
        size, checksum, timeline = snapshot
        if self.size <= size <= len(content) and zlib.crc32(content[:size]) == checksum:
            self.timeline = Timeline.restore(self.timeline.state.started, timeline)
            self.count(content[self.size : size])

    def _at_line(self, problem: Problem) -> Problem:
        return Problem(f"line {self.lines + 1}: {problem}")
