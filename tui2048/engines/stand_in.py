"""A quick player that goes by rules of thumb, and stands in for a person when a move is tried out.

It looks one move ahead and reaches 2048 in most games. It is the same whichever engine reviews.
"""

# ruff: noqa: B905 - a keyword argument doubles the cost of the calls to zip in the inner loop.

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import inf
from operator import call
from random import Random
from typing import NamedTuple

from tui2048.core.board import Board, Direction, slider
from tui2048.core.variant import Variant
from tui2048.engines.danger import needless_risk

_Lane = tuple[int, ...]
_Lanes = tuple[_Lane, ...]
"""A board's rows, or its columns. Nothing here tells the two apart."""

_WON = 1e12
_KNOWN_LANES = 50_000

CRAMPED_CELLS = 9
"""On a board this small, rules of thumb soon lose, so it first rules out the riskier moves."""


class _Taste(NamedTuple):
    room: float
    pairs: float
    order: float
    merging: float


# Found by the cross-entropy method, for the length of 4x4 games.
_AT_EDGE, _INSIDE = _Taste(10.5, 6.7, 3.0, 2.4), _Taste(16, 17, 2.7, 2.3)


class StandIn:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        winning = variant.goal if variant.ends_at_goal else None
        remember = lru_cache(_KNOWN_LANES)
        edge, inside = (remember(partial(_worth, taste, winning)) for taste in (_AT_EDGE, _INSIDE))
        self._judges: dict[int, list[Callable[[_Lane], float]]] = {
            side: [edge, *[inside] * (side - 2), edge] for side in (variant.rows, variant.cols)
        }
        self._both_ways = remember(_both_ways)
        cramped = variant.rows * variant.cols <= CRAMPED_CELLS
        self._move = remember(self._safest) if cramped else self._tidiest

    def values(self, board: Board) -> dict[Direction, float]:
        """How much it likes each legal move."""
        slides = (slide for slide in map(board.slide, Direction) if slide.moved)
        return {slide.direction: self._worth(slide.board.grid) for slide in slides}

    def lasts(self, after: Board, most: int, random: Random) -> int:
        """How many moves it makes, up to `most`, from a board that awaits its new tile."""
        lanes, worth = after.grid, self._worth(after.grid)
        for made in range(most):
            if worth > _WON / 2:
                break
            worth, lanes = self._move(self._with_new_tile(lanes, random))
            if worth == -inf:
                return made
        return most

    def _tidiest(self, lanes: _Lanes) -> tuple[float, _Lanes]:
        best = -inf, lanes
        for before in (lanes, tuple(zip(*lanes))):
            for slid in zip(*map(self._both_ways, before)):
                if slid != before and (worth := self._worth(slid)) > best[0]:
                    best = worth, slid
        return best

    def _safest(self, lanes: _Lanes) -> tuple[float, _Lanes]:
        board = Board(len(lanes), len(lanes[0]), sum(lanes, ()))
        values = self.values(board)
        for way in sorted(values, key=values.__getitem__, reverse=True):
            if not needless_risk(board, way, self._variant):
                return values[way], board.slide(way).board.grid
        return -inf, lanes

    def _worth(self, lanes: _Lanes) -> float:
        along: float = sum(map(call, self._judges[len(lanes)], lanes))
        across: float = sum(map(call, self._judges[len(lanes[0])], zip(*lanes)))
        return along + across

    def _with_new_tile(self, lanes: _Lanes, random: Random) -> _Lanes:
        cells = sum(lanes, ())
        empty = -1
        for _ in range(1 + int(random.random() * cells.count(0))):
            empty = cells.index(0, empty + 1)
        at, cell = divmod(empty, len(lanes[0]))
        tile = 4 if random.random() < self._variant.four_chance else 2
        lane = (*lanes[at][:cell], tile, *lanes[at][cell + 1 :])
        return (*lanes[:at], lane, *lanes[at + 1 :])


@lru_cache(maxsize=1)
def stand_in(variant: Variant) -> StandIn:
    """The same one each time, for the lanes that it has come to know."""
    return StandIn(variant)


def _both_ways(lane: _Lane) -> tuple[_Lane, _Lane]:
    left, right = (slider(1, len(lane), way)(lane)[0] for way in (Direction.LEFT, Direction.RIGHT))
    return left, right


def _worth(taste: _Taste, winning: int | None, lane: _Lane) -> float:
    if winning in lane:
        return _WON
    sizes = [(tile.bit_length() - 1) ** 2 if tile else 0 for tile in lane]
    steps = [b - a for a, b in pairwise(sizes)]
    rises = sum(step for step in steps if step > 0)
    pairs = sum(a.bit_length() - 1 for a, b in pairwise(filter(None, lane)) if a == b)
    return (
        taste.room * lane.count(0)
        + taste.pairs * pairs
        - taste.order * min(rises, rises - sum(steps))
        - taste.merging * sum(sizes)
    )
