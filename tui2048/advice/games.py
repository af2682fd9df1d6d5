"""Seeded games that an engine plays by itself. This part runs in the worker."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from tui2048.advice.thinker import SHIFT_SECONDS, Thinker
from tui2048.core.board import Direction
from tui2048.core.events import Started
from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import Variant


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


def play_some(thinker: Thinker, run: Run, ms: float) -> Run:
    """Play on for one shift."""
    terms, started, position, thoughts, thinker.seconds, thinker.cpu_seconds = run
    until = perf_counter() + SHIFT_SECONDS
    while perf_counter() < until and not _finished(terms, position):
        direction = random_move(started.seed, position, terms.random_share)
        if not direction:
            direction = next(iter(thinker.evaluate(position.board, ms)))
            thoughts += 1
        position, _ = advance(started, position, direction)
    return Run(terms, started, position, thoughts, thinker.seconds, thinker.cpu_seconds)


def random_move(seed: str, position: Position, share: float) -> Direction | None:
    """Any legal move, for a `share` of the moves of the game with this seed."""
    if not share:
        return None
    dice = Random(f"{position.moves}:{seed}")
    return dice.choice(position.board.legal_moves) if dice.random() < share else None


def _finished(terms: Terms, position: Position) -> bool:
    return (
        (position.won and terms.variant.ends_at_goal)
        or (terms.until is not None and position.board.top_tile >= terms.until)
        or position.board.stuck
    )
