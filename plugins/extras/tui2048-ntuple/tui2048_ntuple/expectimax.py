"""Expectimax to a given depth, following only the moves that the network finds plausible."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import Slide, empty_cells, slides
from tui2048_ntuple.judge import SAFE, Judge, reward, worth
from tui2048_ntuple.native import count_ones, inlined, kernel

_PLAUSIBLE_LOSS = 600
"""A move is followed if it looks within this of the best, for each move of depth left."""
_PLAUSIBLE_RISK = 0.1
"""In the late game, if its risk is within this share of the least, times the depth's root."""
_RARE_CHANCE = 0.25
"""A 4 that is rarer than this is followed one move less far than a 2."""
_ILLEGAL = -(2**40)


class Search(NamedTuple):
    """What the calls for one position share."""

    judge: Judge
    four_chance: float
    memo: NDArray[np.int64]
    """Rows of a key and a worth, a power of two of them. A new row replaces an old one."""
    allowance: NDArray[np.int64]
    """One number: the positions that may still be visited. Below zero, answers mean nothing."""


@kernel
def move_worth(search: Search, board: int, direction: int, depth: int) -> int:
    """What a move is worth, looking `depth` further moves ahead."""
    after, points = slides(board)[direction]
    if after == board:
        return 0
    onward = _look_ahead(search, after, depth) if depth else _estimate(search, after)
    return reward(search.judge, points) + onward


@inlined
def _memo_row(search: Search, after: int, depth: int) -> tuple[NDArray[np.int64], int]:
    """Where a board's worth at a depth is remembered, and the key that identifies the pair."""
    mixed = np.uint64(after ^ after >> 32 & 0xFFFFFFFF) * np.uint64(0x9E3779B97F4A7C15)
    key = int(np.int64(mixed)) ^ depth << 40
    return search.memo[key >> 40 & len(search.memo) - 1], key


@inlined
def _estimate(search: Search, after: int) -> int:
    """The network's opinion of a board that awaits its new tile."""
    row, key = _memo_row(search, after, 0)
    if row[0] != key:
        row[0], row[1] = key, worth(search.judge, after)
    return int(row[1])


@inlined
def _first_sight(search: Search, board: int, slide: Slide) -> int:
    after, points = slide
    return _ILLEGAL if after == board else reward(search.judge, points) + _estimate(search, after)


@inlined
def _least_plausible(search: Search, best: int, depth: int) -> float:
    if search.judge.late:
        return best - (SAFE - best) * _PLAUSIBLE_RISK * sqrt(depth)
    return best - _PLAUSIBLE_LOSS * depth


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
                plausible, best = _least_plausible(search, best, depth_left), 0
                for index in range(4):
                    if worths[index] >= plausible:
                        reply, points = replies[index]
                        onward = _look_ahead(search, reply, depth_left)
                        best = max(best, reward(search.judge, points) + onward)
            total += chance * best
    mean = round(total / places)
    row[0], row[1] = key, mean
    return mean
