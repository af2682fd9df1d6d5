"""A game from outside, checked by the rules and written in our own format as it is read."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence

from tui2048.core.events import Moved, Played
from tui2048.core.rules import Position, start_given
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC, Variant
from tui2048.storage.codec import decode, encode, usual_moves
from tui2048.storage.fold import Fold
from tui2048.storage.ids import short_hash

MAX_MOVES = 1_000_000
"""That many fit in a log, with room to play on."""

VariantFor = Callable[[int, int], Variant]
"""Finds a variant by its rows and columns."""


class Transcript:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.played = bytearray()
        """The log after its first line."""

    @classmethod
    def of_log(cls, content: bytes) -> Transcript:
        fold = Fold(content)
        rest = io.BytesIO(content[fold.size :])
        fold.feed(lines := rest.getvalue())
        game = cls(fold.timeline)
        while rest.tell() < len(lines):
            usual = b"".join(usual_moves(lines, rest.tell())[0])
            game.played += rest.read(len(usual)).replace(b"\r", b"")
            if (line := rest.readline()).strip():
                game.played += encode(decode(line))
        return game

    @classmethod
    def opening(cls, at: Position, time: float, variant_for: VariantFor, mark: str) -> Transcript:
        """Begin a game of the usual rules, whose tiles are given.

        `mark` is whatever else tells it from other games, and stays the same as it grows longer.
        """
        rows, cols = at.board.rows, at.board.cols
        variant = variant_for(rows, cols)
        if variant.ends_at_goal or variant.four_chance != CLASSIC.four_chance:
            variant = Variant(f"{rows}x{cols}", rows, cols)
        seed = short_hash(f"{at.board}:{at.score}:{mark}".encode(), 8)
        return cls(Timeline(start_given(variant, seed, time, at)))

    @property
    def next_move(self) -> str:
        """Where reading stopped, once something has been refused."""
        return f"move {self.timeline.state.position.moves + 1:,}"

    def add(self, event: Played) -> None:
        self.timeline.apply(event)
        self.played += encode(event)

    def add_moves(self, moves: Sequence[Moved]) -> None:
        timeline, done = self.timeline, 0
        check_length(timeline.state.reached - 1 + len(moves))
        while rest := moves[done:]:
            length = timeline.apply_streak(rest, [move.time for move in rest])
            self.played += b"".join(map(encode, rest[:length]))
            if length < len(rest):
                self.add(rest[length])
            done += length + 1


def check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise Problem(f"longer than the limit of {MAX_MOVES:,} moves")
