"""What the engine and the stand-in think of each move. This part runs in the worker."""

from collections.abc import Sequence
from math import isclose
from time import perf_counter
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.engines.checked import REPORT_SECONDS, CheckedEngine, Values
from tui2048.engines.danger import risks
from tui2048.engines.stand_in import stand_in


class Opinion(NamedTuple):
    """How far two moves are behind the best, in the units of whoever judges."""

    played: float
    worst: float

    @classmethod
    def of(cls, values: Values, played: Direction) -> "Opinion":
        best = max(values.values())
        # Halved, as the whole difference of two finite floats can overflow.
        gaps = (
            0 if isclose(best, value, rel_tol=1e-12) else best / 2 - value / 2
            for value in (values[played], min(values.values()))
        )
        return cls(*gaps)


class Chance(NamedTuple):
    """The engine's chance that `player` makes the tile `target`, after the played move."""

    target: int
    player: str
    played: float


class Worth(NamedTuple):
    """The exact mean points from each of two moves on."""

    played: float
    best: float

    @property
    def cost(self) -> float:
        return self.best - self.played


class Look(NamedTuple):
    best: Direction
    """The move that was played, if none is better."""
    engine: Opinion | None = None
    """None if the engine gave only its best move."""
    stand_in: Opinion = Opinion(0, 0)
    added_risk: float = 0
    """How much likelier the played move is than the best to lose within a few moves."""
    chance: Chance | None = None
    worth: Worth | None = None


Question = tuple[Board, Direction, bool]
"""A position, the move that was played in it, and whether that was the player's own."""


def look_at_some(checked: CheckedEngine, moves: Sequence[Question], ms: float) -> list[Look]:
    """Look at moves from the first on, until it is time to report back."""
    found, until = [], perf_counter() + REPORT_SECONDS
    for board, played, by_player in moves:
        look = _judge(checked, board, played, ms) if by_player else Look(played)
        if its := checked.chances(board, ms, counted=True):
            chance = Chance(its.target, its.player, its.moves[played])
            look = look._replace(chance=chance)
        found.append(look)
        if perf_counter() > until:
            break
    return found


def _judge(checked: CheckedEngine, board: Board, played: Direction, ms: float) -> Look:
    advice = checked.evaluate(board, ms, counted=True)
    engine = Opinion.of(advice.values, played) if advice.values else None
    best = played if engine and not engine.played else advice.best
    if advice.exact:
        return Look(best, engine, worth=Worth(advice.values[played], advice.values[best]))
    added_risk = 0.0
    if best is not played:
        risk = risks(board, checked.variant)
        added_risk = risk[played] - risk[best]
    by_rule = Opinion.of(stand_in(checked.variant).values(board), played)
    return Look(best, engine, by_rule, added_risk)
