"""What a review says of a game, and of each of its moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.rules import Position
from tui2048.engines.looks import Chance, Worth
from tui2048.engines.trials import Outcome


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    DIFFERENT = "different"
    """Not the choice of an engine that gives only its best move. How much worse is unknown."""
    AUTOPLAY = "autoplay"
    """Not the player's move, and so not graded."""


FAULTS = {Grade.BLUNDER: 1.0, Grade.MISTAKE: 0.3, Grade.INACCURACY: 0.05}
"""The loss at which each begins."""

_ALWAYS_COUNTED = (Grade.BEST, Grade.GOOD, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


@dataclass(frozen=True, slots=True)
class GradedMove:
    index: int
    position: Position
    played: Direction
    best: Direction
    grade: Grade
    loss: float
    chance: Chance | None = None
    outcome: Outcome | None = None
    """The trials that confirmed a mistake or a blunder."""
    worth: Worth | None = None
    """From an engine with exact values, which needs no trials."""

    @property
    def confirmed(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def gravity(self) -> tuple[bool, float]:
        """Orders faults: by the points that they cost, where those are known."""
        return (True, self.worth.cost) if self.worth else (self.confirmed, self.loss)

    @property
    def number(self) -> int:
        return self.position.moves + 1


def worst_first(moves: Iterable[GradedMove]) -> list[GradedMove]:
    return sorted(moves, key=lambda move: move.gravity, reverse=True)


class BadLuck(NamedTuple):
    """A game was lost soon after the move `number`, though the risk of that was small."""

    number: int
    risk: float


@dataclass(frozen=True)
class Review:
    engine: str
    moves: list[GradedMove]
    accuracy: float | None
    """From 0 to 100, or None if the player made none of the moves."""
    worst: list[GradedMove]
    """The few moves that mattered, worst first."""
    lost: bool
    bad_luck: BadLuck | None

    @property
    def counts(self) -> dict[Grade, int]:
        counts = Counter(move.grade for move in self.moves)
        return {
            grade: counts[grade] for grade in Grade if counts[grade] or grade in _ALWAYS_COUNTED
        }

    @property
    def confirmed(self) -> list[GradedMove]:
        """The mistakes and blunders, worst first."""
        return worst_first(move for move in self.moves if move.confirmed)
