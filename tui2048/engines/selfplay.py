"""Seeded games that an engine plays by itself. This part runs in the worker."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.events import Started
from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import Variant
from tui2048.engines.checked import REPORT_SECONDS, CheckedEngine


class Terms(NamedTuple):
    """What every game of a benchmark is played with."""

    variant: Variant
    ms: float
    random_share: float = 0
    until: int | None = None
    """A game stops once it has a tile this high."""


class Run(NamedTuple):
    """One game so far."""

    terms: Terms
    started: Started
    position: Position
    thoughts: int = 0
    """How many moves the engine chose. The times are for those."""
    seconds: float = 0
    cpu_seconds: float = 0

    @classmethod
    def begin(cls, terms: Terms, seed: str) -> "Run":
        started = start(terms.variant, seed, time=0)
        return cls(terms, started, Position(started.board))

    @property
    def finished(self) -> bool:
        return _finished(self.terms, self.position)


def play_some(checked: CheckedEngine, run: Run, ms: float) -> Run:
    """Play on until it is time to report back."""
    terms, started, position, thoughts, checked.seconds, checked.cpu_seconds = run
    until = perf_counter() + REPORT_SECONDS
    while perf_counter() < until and not _finished(terms, position):
        if slips(started.seed, position.moves, terms.random_share):
            direction = random_move(started.seed, position)
        else:
            direction = checked.evaluate(position.board, ms).best
            thoughts += 1
        position, _ = advance(started, position, direction)
    return Run(terms, started, position, thoughts, checked.seconds, checked.cpu_seconds)


def slips(seed: str, moves: int, share: float) -> bool:
    """Whether the move after so many `moves` is in the `share` that are played at random."""
    return share > 0 and Random(f"slip:{moves}:{seed}").random() < share


def random_move(seed: str, position: Position) -> Direction:
    return Random(f"move:{position.moves}:{seed}").choice(position.board.legal_moves)


def _finished(terms: Terms, position: Position) -> bool:
    far_enough = terms.until is not None and position.board.top_tile >= terms.until
    return far_enough or position.is_over(terms.variant)
