"""Trying two moves out: the stand-in plays on from each, many times, to see which loses more."""

from collections.abc import Iterable
from math import inf, sqrt
from random import Random
from time import perf_counter
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.core.variant import Variant
from tui2048.engines.checked import REPORT_SECONDS, CheckedEngine
from tui2048.engines.stand_in import CRAMPED_CELLS, stand_in

_SURE = 3
"""A gap is beyond chance from this many standard errors."""


class Outcome(NamedTuple):
    """How many of the trials after each move were lost within `moves` moves."""

    trials: int
    moves: int
    lost_after_played: int
    lost_after_best: int

    @property
    def gap(self) -> float:
        """The chance of staying in the game that the played move gave away."""
        return (self.lost_after_played - self.lost_after_best) / self.trials

    @property
    def error(self) -> float:
        """The gap's standard error. The added trials keep it above 0 when all end alike."""
        lost = self.lost_after_played, self.lost_after_best
        shares = [(count + 1) / (self.trials + 2) for count in lost]
        return sqrt(sum(share * (1 - share) for share in shares) / self.trials)

    @property
    def sure(self) -> bool:
        return self.gap >= _SURE * self.error


class Trial(NamedTuple):
    """Two moves of a position, and for how many more moves the stand-in has lasted after each."""

    board: Board
    played: Direction
    best: Direction
    wanted: int = 0
    lasted: tuple[tuple[int, int], ...] = ()

    @property
    def outcome(self) -> Outcome:
        """At the horizon where the two differ most."""
        played, best = zip(*self.lasted, strict=True)
        outcomes = (
            Outcome(len(played), moves, _lost(played, moves), _lost(best, moves))
            for moves in horizons(self.board)
        )
        return max(outcomes, key=lambda outcome: outcome.gap)


def horizons(board: Board) -> tuple[int, ...]:
    """Losses are counted within so many moves. Only a short one tells dire moves apart."""
    return (12, 6) if len(board.cells) <= CRAMPED_CELLS else (40, 20, 10)


def try_out(checked: CheckedEngine, trial: Trial, ms: float) -> Trial:
    """A worker's job. It stops short when it is time to report back."""
    return with_trials(trial, checked.variant, REPORT_SECONDS)


def with_trials(trial: Trial, variant: Variant, seconds: float = inf) -> Trial:
    """Add trials until there are as many as are wanted, or `seconds` have passed."""
    player, lasted = stand_in(variant), list(trial.lasted)
    afters = [trial.board.slide(way).board for way in (trial.played, trial.best)]
    most, until = max(horizons(trial.board)), perf_counter() + seconds
    for number in range(len(lasted), trial.wanted):
        # Both moves get the same luck, and get it again in the next review.
        seed = f"{number}:{trial.board}"
        played, best = (player.lasts(after, most, Random(seed)) for after in afters)
        lasted.append((played, best))
        if perf_counter() > until:
            break
    return trial._replace(lasted=tuple(lasted))


def _lost(lasted: Iterable[int], moves: int) -> int:
    return sum(made < moves for made in lasted)
