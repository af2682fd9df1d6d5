"""The exact chance that a move loses the game soon, however well it is followed up."""

from collections.abc import Iterable, Iterator
from functools import cache

from tui2048.core.board import Board, Direction, slider
from tui2048.core.variant import Variant

RISK_MOVES = 3
"""How far a risk looks: the move itself and the two after it."""
REAL_RISK = 0.01
"""A smaller risk, or a smaller difference between two, is not worth a word."""

_Cells = tuple[int, ...]
_Risks = Iterator[tuple[Direction, float]]


def risks(board: Board, variant: Variant) -> dict[Direction, float]:
    """For each legal move, the chance of being stuck within `RISK_MOVES` moves of the safest play.

    A move fills one cell at most, so only lines that stay nearly full need to be followed. That
    bounds the search to a few thousand slides on a board of any size.
    """
    return dict(_risks(board, variant, Direction))


def needless_risk(board: Board, direction: Direction, variant: Variant) -> float:
    """The risk of a move if another is really safer, and else 0."""
    risk = dict(_risks(board, variant, [direction])).get(direction, 0)
    others = _risks(board, variant, [way for way in Direction if way != direction])
    avoidable = risk >= REAL_RISK and any(other + REAL_RISK <= risk for _, other in others)
    return risk if avoidable else 0


def winning_moves(board: Board, variant: Variant) -> list[Direction]:
    """The moves that end the game with a win."""
    if not variant.ends_at_goal:
        return []
    return [way for way in Direction if variant.goal in board.slide(way).merges]


def _risks(board: Board, variant: Variant, first: Iterable[Direction]) -> _Risks:
    sliders = {way: slider(board.rows, board.cols, way) for way in Direction}
    new_tiles = [(2, 1 - variant.four_chance), (4, variant.four_chance)]

    def moves_from(cells: _Cells, left: int, ways: Iterable[Direction]) -> _Risks:
        for way in ways:
            after, merges = sliders[way](cells)
            if after != cells:
                wins = variant.ends_at_goal and variant.goal in merges
                yield way, 0.0 if wins or after.count(0) > left else awaiting_tile(after, left)

    @cache
    def awaiting_tile(cells: _Cells, left: int) -> float:
        empty = [at for at, value in enumerate(cells) if not value]
        return sum(
            chance * safest((*cells[:at], value, *cells[at + 1 :]), left - 1)
            for at in empty
            for value, chance in new_tiles
            if chance
        ) / len(empty)

    def safest(cells: _Cells, left: int) -> float:
        least = 1.0
        for _, risk in moves_from(cells, left, sliders):
            if not risk:
                return 0.0
            least = min(least, risk)
        return least

    for way, risk in moves_from(board.cells, RISK_MOVES, first):
        # Rounded, so that equal risks that were summed in different orders compare as equal.
        yield way, round(risk, 12)


def percent(chance: float) -> str:
    """A whole percentage that never rounds a possibility to a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
