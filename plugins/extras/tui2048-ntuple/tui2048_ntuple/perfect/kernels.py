"""The compiled steps of a solve: from a layer to those that follow it, and back."""

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.native import inlined, kernel
from tui2048_ntuple.perfect.geometry import (
    CHUNK_BITS,
    IMAGES,
    POINTS_SHIFT,
    WIN_BIT,
    Geometry,
    Keys,
)
from tui2048_ntuple.perfect.rules import CELL_BITS

Values = NDArray[np.float64]
"""For each afterstate, the points to come and then the chance of each of three tiles in a row."""

TARGETS = 3

_CELL, _CHUNK, _LINE = (1 << CELL_BITS) - 1, (1 << CHUNK_BITS) - 1, WIN_BIT - 1
_PLACE_BITS = 26
"""A slot of an index holds a key, and below it the key's place in its layer."""
_SPREAD = 0x2545F4914F6CDD1D


@inlined
def _moves(shape: Geometry, board: int, keys: Keys, points: Keys) -> tuple[int, bool]:
    """Write down the legal moves, or only the winning ones. Return how many, and if they win."""
    count, won, turned = 0, False, shape.transposed
    lines, length = shape.rows, shape.cols
    for axis in range(2):
        if axis:
            lines, length = length, lines
            low, middle, high = _chunks(board)
            board = turned[0, low] | turned[1, middle] | turned[2, high]
        width = CELL_BITS * length
        for way in range(2):
            after, gained, wins = 0, 0, False
            for line in range(lines):
                slid = shape.slides[axis, way, np.uint64(board >> width * line & (1 << width) - 1)]
                after |= (slid & _LINE) << width * line
                gained += slid >> POINTS_SHIFT
                wins |= slid & WIN_BIT != 0
            if wins and not won:
                count, won = 0, True
            keys[count], points[count] = _least_image(shape.images, axis, after), gained
            count += (after != board) & (wins == won)
    return count, won


@inlined
def _chunks(board: int) -> tuple[np.uint64, np.uint64, np.uint64]:
    """Unsigned, which spares each look-up a test for a negative index."""
    middle, high = board >> CHUNK_BITS & _CHUNK, board >> 2 * CHUNK_BITS
    return np.uint64(board & _CHUNK), np.uint64(middle), np.uint64(high)


@inlined
def _least_image(images: Keys, axis: int, board: int) -> int:
    low, middle, high = _chunks(board)
    least = 1 << 62
    for n in range(IMAGES):
        image = images[axis, 0, low, n] | images[axis, 1, middle, n] | images[axis, 2, high, n]
        least = min(least, image)
    return least


@inlined
def _top_rank(board: int) -> int:
    top = 0
    while board:
        top, board = max(top, board & _CELL), board >> CELL_BITS
    return top


@inlined
def _slot(index: Keys, key: int) -> int:
    """Where `key` is, or else the free slot where it belongs."""
    last = len(index) - 1
    slot = key * _SPREAD >> 32 & last
    while index[slot] and index[slot] >> _PLACE_BITS != key:
        slot = slot + 1 & last
    return slot


@kernel
def expand(shape: Geometry, layer: Keys, rank: int, found: Keys, points: Keys) -> int:
    """Fill `found` with the afterstates that follow a new tile of `rank`. Return how many."""
    total = 0
    for key in layer:
        for shift in range(0, CELL_BITS * shape.rows * shape.cols, CELL_BITS):
            if not key >> shift & _CELL:
                count, won = _moves(shape, key | rank << shift, found[total:], points)
                total += 0 if won else count
    return total


@kernel
def fill_index(layer: Keys, index: Keys) -> None:
    for place, key in enumerate(layer):
        index[_slot(index, key)] = key << _PLACE_BITS | place


@kernel
def back_up(
    shape: Geometry,
    layer: Keys,
    rank: int,
    chance: float,
    index: Keys,
    onward: Values,
    target: int,
    values: Values,
    scratch: Keys,
) -> None:
    """Add to `values` the part of a new tile of `rank`, whose afterstates are worth `onward`.

    Each column takes the move that is best for it, which makes each a solve of its own.
    """
    keys, points = scratch[0], scratch[1]
    for at, key in enumerate(layer):
        empty, all_points, all_first, all_second, all_third = 0, 0.0, 0.0, 0.0, 0.0
        for shift in range(0, CELL_BITS * shape.rows * shape.cols, CELL_BITS):
            if key >> shift & _CELL:
                continue
            count, won = _moves(shape, key | rank << shift, keys, points)
            most, first, second, third = 0.0, 0.0, 0.0, 0.0
            for move in range(count):
                if won:
                    beyond = _top_rank(keys[move]) - target
                    worth = 0.0, 1.0 * (beyond >= 0), 1.0 * (beyond >= 1), 1.0 * (beyond >= 2)
                else:
                    row = index[_slot(index, keys[move])] & (1 << _PLACE_BITS) - 1
                    worth = onward[row, 0], onward[row, 1], onward[row, 2], onward[row, 3]
                most, first = max(most, points[move] + worth[0]), max(first, worth[1])
                second, third = max(second, worth[2]), max(third, worth[3])
            empty += 1
            all_points, all_first = all_points + most, all_first + first
            all_second, all_third = all_second + second, all_third + third
        for column, total in enumerate((all_points, all_first, all_second, all_third)):
            values[at, column] += total * chance / empty


@kernel
def fill_top_ranks(layer: Keys, ranks: Keys) -> None:
    for at, key in enumerate(layer):
        ranks[at] = _top_rank(key)
