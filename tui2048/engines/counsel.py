"""From an engine's numbers to a hint: the move to point to, and how each other move stands."""

from collections.abc import Sequence
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.core.variant import Variant
from tui2048.engines.checked import Advice, Values
from tui2048.engines.danger import REAL_RISK, risks, winning_moves
from tui2048.engines.formation import upset
from tui2048.engines.reasons import merits
from tui2048.plugin.api import Chances

CLOSE_GAP = 0.1
"""A move is about as good within this share of the usual gap from the best move to the worst."""
CLOSE_CHANCE = 0.02
"""Where there are chances, it is about as good if it gives up less than this share of them."""
DECISIVE_CHANCE = 0.05
"""A chance that is this much higher overrules the engine's values, unless those are exact."""
CLOSE_POINTS = 0.005
"""With exact values, it is about as good if it gives up less than this share of them."""


class Standing(Enum):
    AS_GOOD = auto()
    WORSE = auto()
    UNRANKED = auto()
    """No more dangerous. The engine gave only its best move, so nothing else is known."""
    SAFER = auto()
    DANGEROUS = auto()


class Counsel(NamedTuple):
    move: Direction
    explanation: str
    """The engine's own words for the move, if it has any."""
    merits: list[str]
    others: dict[Direction, Standing]
    """In the engine's order."""
    risks: dict[Direction, float]
    values: Values
    chances: Chances | None
    exact: bool = False
    """Whether the values are the true mean points to come."""

    @property
    def ranking(self) -> tuple[Direction, ...]:
        """The moves whose order is known, from the best down."""
        if not self.values:
            return (self.move,)
        return self.move, *sorted(self.others, key=lambda way: self.others[way].value)


def counsel(
    board: Board,
    variant: Variant,
    advice: Advice,
    chances: Chances | None,
    nearby: Sequence[Advice],
) -> Counsel:
    """`nearby` is the engine's advice on positions like this one, which shows its units."""
    risk, wins = risks(board, variant), winning_moves(board, variant)
    order = list(advice.values or dict.fromkeys((advice.best, *risk)))
    best = order[0]
    if chances and not (wins or advice.exact):
        enough = max(chances.moves.values()) - DECISIVE_CHANCE
        best = next(way for way in order if chances.moves[way] >= enough)
    close = wins or [
        way
        for way in _rated_close(board, order, best, advice, chances, nearby)
        if risk[way] < risk[best] + REAL_RISK
    ]
    # Where the best is known for sure, nothing but its equal is hinted in its place.
    equals = [way for way in close if not advice.exact or advice.values[way] == advice.values[best]]
    move = min(equals, key=lambda way: (upset(board.slide(way)), way != best))

    def standing(way: Direction) -> Standing:
        if risk[way] >= risk[move] + REAL_RISK:
            return Standing.DANGEROUS
        if risk[way] <= risk[move] - REAL_RISK:
            return Standing.SAFER
        if way in close:
            return Standing.AS_GOOD
        return Standing.WORSE if advice.values or chances else Standing.UNRANKED

    others = {way: standing(way) for way in order if way != move}
    explanation = advice.reason if move == advice.best or wins else ""
    found = merits(board, move, variant)
    return Counsel(move, explanation, found, others, risk, advice.values, chances, advice.exact)


def _rated_close(
    board: Board,
    order: Sequence[Direction],
    best: Direction,
    advice: Advice,
    chances: Chances | None,
    nearby: Sequence[Advice],
) -> list[Direction]:
    if advice.exact:
        slack = CLOSE_POINTS * abs(advice.values[best])
        return [way for way in order if advice.values[way] >= advice.values[best] - slack]
    if chances:
        floor = chances.moves[best] * (1 - CLOSE_CHANCE)
        return [way for way in order if chances.moves[way] >= floor]
    if len(advice.values) < 2:
        alike = mirror_images(board.slide(best).board)
        return [way for way in order if board.slide(way).board.grid in alike]
    every = (each.values.values() for each in (advice, *nearby) if len(each.values) > 1)
    # In shares from the start, as the gap between two finite values can overflow.
    allowed = median(CLOSE_GAP * max(values) - CLOSE_GAP * min(values) for values in every)
    return [way for way in order if advice.values[way] >= advice.values[best] - allowed]


def mirror_images(board: Board) -> set[tuple[tuple[int, ...], ...]]:
    """Its rows in every rotation and reflection. The rules treat all of these alike."""
    grids = board.grid, tuple(zip(*board.grid, strict=True))
    return {
        tuple(row[::across] for row in grid[::down])
        for grid in grids
        for across in (1, -1)
        for down in (1, -1)
    }
