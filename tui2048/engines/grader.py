"""Turning looks and trials into grades, whatever units the engine counts in.

An engine dislikes formations that it does not play itself, so its word alone costs a move nothing.
An inaccuracy needs the stand-in to dislike the move too, and a mistake needs trials that show it.
Only exact values speak for themselves.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import exp
from statistics import fmean, median_low
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.rules import Position
from tui2048.engines.danger import REAL_RISK
from tui2048.engines.grades import FAULTS, Grade, GradedMove
from tui2048.engines.looks import Look, Opinion
from tui2048.engines.trials import Outcome

_MOST_UNCONFIRMED = 0.25
"""The loss of a move that both judges think the worst of its position: short of a mistake."""

_BLUNDER_GAP = 0.2
"""Giving away this much of the chance to stay in the game is a loss of about 1."""

_BLUNDER_SHARE = 0.1
"""By exact values, giving away this share of the final score to be expected is a loss of 1."""

_STRICTNESS = 32
"""Accuracy falls by a factor of e for each 1/32 of mean loss."""


class Seen(NamedTuple):
    """A move of the game, and the latest look at it."""

    position: Position
    played: Direction
    by_player: bool
    look: Look


class Grader:
    def __init__(self, moves: Sequence[Seen]) -> None:
        self._engine_scale = _yardstick(move.look.engine for move in moves)
        self._stand_in_scale = _yardstick(move.look.stand_in for move in moves)

    def suspects(self, moves: Sequence[Seen], most: int) -> list[int]:
        """The indexes of the player's moves that are likeliest to have mattered."""
        doubted = (
            index
            for index, move in enumerate(moves)
            if move.by_player and move.look.best is not move.played and not move.look.worth
        )
        return nlargest(most, doubted, key=lambda index: self._suspicion(moves[index].look))

    def grade(self, index: int, move: Seen, outcome: Outcome | None) -> GradedMove:
        position, played, by_player, look = move
        loss, proof = 0.0, None
        if not by_player:
            return GradedMove(index, position, played, played, Grade.AUTOPLAY, loss, look.chance)
        # A fault that rules of thumb would have shown counts for more than a hidden one.
        weight = (0.5 + _share(look.stand_in, self._stand_in_scale)) / _BLUNDER_GAP
        if worth := look.worth:
            loss = worth.cost / max(position.score + worth.best, 1) / _BLUNDER_SHARE
        elif outcome and outcome.sure and outcome.gap * weight >= FAULTS[Grade.MISTAKE]:
            loss, proof = outcome.gap * weight, outcome
        elif look.engine:
            loss = _MOST_UNCONFIRMED * self._agreed_share(look.engine, look.stand_in) ** 2
            if outcome:
                likely = (outcome.gap - 2 * outcome.error) * weight
                loss = max(loss, min(likely, _MOST_UNCONFIRMED))
        sound = (
            Grade.BEST if look.best is played else Grade.GOOD if look.engine else Grade.DIFFERENT
        )
        grade = next((grade for grade, least in FAULTS.items() if loss >= least), sound)
        return GradedMove(
            index, position, played, look.best, grade, loss, look.chance, proof, look.worth
        )

    def _agreed_share(self, engine: Opinion, stand_in: Opinion) -> float:
        return min(_share(engine, self._engine_scale), _share(stand_in, self._stand_in_scale))

    def _suspicion(self, look: Look) -> tuple[float, float]:
        behind = look.engine.played / self._engine_scale if look.engine else 1
        risk = look.added_risk if look.added_risk >= REAL_RISK else 0
        return risk, behind * (0.25 + _share(look.stand_in, self._stand_in_scale))


def accuracy(moves: Sequence[Seen], graded: Sequence[GradedMove]) -> float | None:
    """Where an engine gives only its best move, it is the share of moves that agree with it."""
    own = [(move.look, its) for move, its in zip(moves, graded, strict=True) if move.by_player]
    if not own:
        return None
    agreeing = fmean(bool(look.engine) or its.best is its.played for look, its in own)
    mean_loss = fmean(min(its.loss, 1) if look.engine else 0 for look, its in own)
    return 100 * agreeing * exp(-_STRICTNESS * mean_loss)


def _yardstick(opinions: Iterable[Opinion | None]) -> float:
    """How far the worst move is behind the best, in a typical position where they differ."""
    return median_low([opinion.worst for opinion in opinions if opinion and opinion.worst] or [1])


def _share(opinion: Opinion, yardstick: float) -> float:
    """From 0 for the best move to 1 for the worst, or to less where little is at stake."""
    return opinion.played / max(opinion.worst, yardstick)
