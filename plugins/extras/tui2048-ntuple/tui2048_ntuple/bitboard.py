"""The 4x4 rules on a board packed into one signed 64-bit integer.

Cell `i`, counted row by row, holds its tile's *rank* (1 for a 2, 2 for a 4, 0 if empty) in bits
`4i` to `4i + 3`. Two tiles of the top rank do not merge, as their sum would not fit.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.native import count_ones, inlined

CELLS = 16
TOP_RANK = 15
FOUR_CHANCE = 0.1
"""The odds of the classic game, which the network is trained on."""

DIRECTIONS = ("up", "left", "down", "right")
"""The order in which `slides` answers."""

Slide = tuple[int, int]
"""The board after a move, before its new tile, and the points that the move scored."""


def ranks_of(tiles: Sequence[int]) -> list[int]:
    return [max(tile.bit_length() - 1, 0) for tile in tiles]


def pack(ranks: Sequence[int]) -> int:
    """The board with these sixteen ranks."""
    unsigned = sum(rank << 4 * cell for cell, rank in enumerate(ranks))
    return unsigned - (unsigned >> 63 << 64)


def _slide_every_row_left() -> NDArray[np.int32]:
    """For each 16-bit row: the row after sliding, and above it a quarter of the points."""
    shifts = 4 * np.arange(4, dtype=np.int32)[:, None]
    ranks = np.arange(1 << 16, dtype=np.int32) >> shifts & 15
    points = np.zeros(1 << 16, np.int32)

    def close_gap(cell: int, where: NDArray[np.bool_]) -> None:
        ranks[cell:-1] = np.where(where, ranks[cell + 1 :], ranks[cell:-1])
        ranks[-1] *= ~where

    for cell in (2, 1, 0):
        close_gap(cell, ranks[cell] == 0)
    for cell in (0, 1, 2):
        merges = (ranks[cell] == ranks[cell + 1]) & (ranks[cell] > 0) & (ranks[cell] < TOP_RANK)
        ranks[cell] += merges
        points += merges << ranks[cell]
        close_gap(cell + 1, merges)
    return np.asarray((ranks << shifts).sum(axis=0) | points // 4 << 16, np.int32)


_ROWS_SLID_LEFT = _slide_every_row_left()


@inlined
def _swap(board: int, mask: int, distance: int) -> int:
    """Exchange the bits under `mask` with those `distance` above them."""
    difference = (board ^ board >> distance) & mask
    return board ^ difference ^ difference << distance


@inlined
def transpose(board: int) -> int:
    return _swap(_swap(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24)


@inlined
def mirror(board: int) -> int:
    """Exchange left and right."""
    return _swap(_swap(board, 0x0F0F0F0F0F0F0F0F, 4), 0x00FF00FF00FF00FF, 8)


@inlined
def flip(board: int) -> int:
    """Exchange top and bottom."""
    return _swap(_swap(board, 0x0000FFFF0000FFFF, 16), 0x00000000FFFFFFFF, 32)


@inlined
def symmetries(board: int) -> tuple[int, ...]:
    """The board's eight rotations and reflections."""
    mirrored, turned = mirror(board), transpose(board)
    both = mirror(turned)
    return board, mirrored, turned, both, flip(board), flip(mirrored), flip(turned), flip(both)


@inlined
def _slide_left(board: int) -> Slide:
    after = points = 0
    for shift in range(0, 64, 16):
        row = _ROWS_SLID_LEFT[board >> shift & 0xFFFF]
        after |= (row & 0xFFFF) << shift
        points += 4 * (row >> 16)
    return after, points


@inlined
def slides(board: int) -> tuple[Slide, Slide, Slide, Slide]:
    """The result of each of `DIRECTIONS`. An illegal move gives back the same board."""
    turned = transpose(board)
    up, up_points = _slide_left(turned)
    down, down_points = _slide_left(mirror(turned))
    right, right_points = _slide_left(mirror(board))
    return (
        (transpose(up), up_points),
        _slide_left(board),
        (transpose(mirror(down)), down_points),
        (mirror(right), right_points),
    )


@inlined
def empty_cells(board: int) -> int:
    """The lowest bit of each empty cell. Such a bit times a rank is that tile in that cell."""
    board |= board >> 2
    return ~(board | board >> 1) & 0x1111111111111111


@inlined
def cells_of(board: int, rank: int) -> int:
    """The lowest bit of each cell that has this rank."""
    everywhere = rank * 0x11111111
    return empty_cells(board ^ (everywhere | everywhere << 32))


@inlined
def add_random_tile(board: int) -> int:
    """Place a new tile as the classic game does. The board must have an empty cell."""
    return add_tile(board, np.random.random())


@inlined
def add_tile(board: int, draw: float) -> int:
    """Place the new tile that a number from 0 up to 1 stands for."""
    empty = empty_cells(board)
    draw *= count_ones(empty)
    for _ in range(int(draw)):
        empty &= empty - 1
    return board | (empty & -empty) * (2 if draw - int(draw) < FOUR_CHANCE else 1)
