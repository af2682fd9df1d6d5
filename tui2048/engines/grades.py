"""Turning an engine's values, in whatever units, into grades."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import exp, isclose
from statistics import fmean, median_low
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.rules import Position
from tui2048.engines.checked import Advice, Values

MAX_WORST = 20
MAX_LOSS = 1000.0


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    DIFFERENT = "different"
    """Not the choice of an engine that gives only its best move. How much worse is unknown."""


FAULTS = {Grade.BLUNDER: 1.0, Grade.MISTAKE: 0.3, Grade.INACCURACY: 0.05}
"""The loss at which each begins."""


@dataclass(frozen=True, slots=True)
class GradedMove:
    index: int
    position: Position
    played: Direction
    best: Direction
    grade: Grade
    loss: float
    """The value given away, as a multiple of the game's `yardstick`."""

    @property
    def mark(self) -> float:
        """Full for a best move, and nil for a blunder or one that is only known to differ."""
        return 0 if self.grade is Grade.DIFFERENT else exp(-5 * self.loss)


@dataclass(frozen=True)
class Review:
    engine: str
    moves: list[GradedMove]

    @property
    def accuracy(self) -> float:
        """From 0 to 100."""
        return 100 * fmean([move.mark for move in self.moves] or [1])

    @property
    def counts(self) -> dict[Grade, int]:
        counts = {grade: sum(move.grade is grade for move in self.moves) for grade in Grade}
        return {grade: n for grade, n in counts.items() if n or grade is not Grade.DIFFERENT}

    @property
    def worst(self) -> list[GradedMove]:
        return faults(self.moves)[:MAX_WORST]


def faults(moves: Iterable[GradedMove]) -> list[GradedMove]:
    """The inaccuracies, mistakes and blunders, worst first."""
    return sorted((move for move in moves if move.grade in FAULTS), key=lambda move: -move.loss)


class Verdict(NamedTuple):
    """All that grading needs of a position's values. The gaps are in the engine's units."""

    best: Direction
    shortfall: float | None
    """How far the move that was played is behind the best, if the engine says."""
    spread: float
    """How far the worst move is."""

    @classmethod
    def of(cls, advice: Advice, played: Direction) -> "Verdict":
        if not (values := advice.values):
            return cls(advice.best, 0 if played is advice.best else None, 0)
        gaps = (_half_gap(values, value) for value in (values[played], min(values.values())))
        return cls(advice.best, *gaps)


def yardstick(verdicts: Iterable[Verdict]) -> float:
    """How far the worst move is behind the best, in a typical position where they differ."""
    return median_low([verdict.spread for verdict in verdicts if verdict.spread] or [1])


def grade_move(
    index: int, position: Position, played: Direction, verdict: Verdict, scale: float
) -> GradedMove:
    if verdict.shortfall is None:
        return GradedMove(index, position, played, verdict.best, Grade.DIFFERENT, 0.0)
    loss = min(verdict.shortfall / scale, MAX_LOSS)
    if not loss:
        return GradedMove(index, position, played, played, Grade.BEST, 0.0)
    grade = next((grade for grade, least in FAULTS.items() if loss >= least), Grade.GOOD)
    return GradedMove(index, position, played, verdict.best, grade, loss)


def _half_gap(values: Values, value: float) -> float:
    """Half of how far `value` is below the best, or 0 if they differ only by rounding.

    The whole difference of two finite floats can overflow. Half of it cannot, and the factor
    cancels out when a loss is divided by the yardstick.
    """
    best = max(values.values())
    return 0 if isclose(best, value, rel_tol=1e-12) else best / 2 - value / 2
