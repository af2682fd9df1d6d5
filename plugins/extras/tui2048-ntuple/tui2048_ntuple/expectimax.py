"""Expectimax to a given depth, following only the moves that the network finds plausible."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import TOP_RANK, Slide, cells_of, empty_cells, slides
from tui2048_ntuple.native import count_ones, inlined, kernel
from tui2048_ntuple.network import TOP_TILE_WORTH, sum_of_entries
from tui2048_ntuple.weights import POINTS_PER_UNIT, Table

_PLAUSIBLE_LOSS = 600
"""A move is followed if it looks within this of the best, for each move of depth left."""
_RARE_CHANCE = 0.25
"""A 4 that is rarer than this is followed one move less far than a 2."""
_ILLEGAL = -(2**40)


class Search(NamedTuple):
    """What the calls for one position share."""

    table: Table
    four_chance: float
    memo: NDArray[np.int64]
    """Rows of a key and a worth, a power of two of them. A new row replaces an old one."""
    allowance: NDArray[np.int64]
    """One number: the positions that may still be visited. Below zero, answers mean nothing."""


@kernel
def move_worth(search: Search, board: int, direction: int, depth: int) -> int:
    """The points expected from a move on, looking `depth` further moves ahead."""
    after, points = slides(board)[direction]
    if after == board:
        return 0
    return points + (_look_ahead(search, after, depth) if depth else _estimate(search, after))


@inlined
def _memo_row(search: Search, after: int, depth: int) -> tuple[NDArray[np.int64], int]:
    """Where a board's worth at a depth is remembered, and the key that identifies the pair."""
    mixed = np.uint64(after ^ after >> 32 & 0xFFFFFFFF) * np.uint64(0x9E3779B97F4A7C15)
    key = int(np.int64(mixed)) ^ depth << 40
    return search.memo[key >> 40 & len(search.memo) - 1], key


@inlined
def _estimate(search: Search, after: int) -> int:
    """The network's opinion of a board that awaits its new tile."""
    if cells_of(after, TOP_RANK):
        return TOP_TILE_WORTH
    row, key = _memo_row(search, after, 0)
    if row[0] != key:
        row[0], row[1] = key, POINTS_PER_UNIT * sum_of_entries(search.table, after)
    return int(row[1])


@inlined
def _first_sight(search: Search, board: int, slide: Slide) -> int:
    after, points = slide
    return _ILLEGAL if after == board else points + _estimate(search, after)


@kernel
def _look_ahead(search: Search, after: int, depth: int) -> int:
    """The worth of the best reply, averaged over every new tile."""
    row, key = _memo_row(search, after, depth)
    if row[0] == key:
        return int(row[1])
    empty = empty_cells(after)
    places = count_ones(empty)
    search.allowance[0] -= 2 * places
    if search.allowance[0] < 0:
        return 0
    total = 0.0
    while empty:
        cell = empty & -empty
        empty ^= cell
        for rank in range(1, 3):
            chance = search.four_chance if rank == 2 else 1 - search.four_chance
            depth_left = depth - (2 if chance < _RARE_CHANCE else 1)
            board = after | cell * rank
            replies = slides(board)
            worths = (
                _first_sight(search, board, replies[0]),
                _first_sight(search, board, replies[1]),
                _first_sight(search, board, replies[2]),
                _first_sight(search, board, replies[3]),
            )
            best = max(max(worths), 0)
            if depth_left > 0:
                plausible, best = best - _PLAUSIBLE_LOSS * depth_left, 0
                for index in range(4):
                    if worths[index] >= plausible:
                        reply, points = replies[index]
                        best = max(best, points + _look_ahead(search, reply, depth_left))
            total += chance * best
    worth = round(total / places)
    row[0], row[1] = key, worth
    return worth
