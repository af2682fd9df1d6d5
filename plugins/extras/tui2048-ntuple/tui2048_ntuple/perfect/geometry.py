"""Look-up tables that slide and mirror a packed board, for the kernels."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.perfect.rules import CELL_BITS, Rules, mirrors

Keys = NDArray[np.int64]

CHUNKS, CHUNK_BITS, IMAGES = 3, 12, 8
"""A board is mirrored three cells at a time."""

LINE_BITS, WIN_BIT, POINTS_SHIFT = 16, 1 << 16, 17
"""A line's slide holds the line, whether it won, and above those its points."""

_TOP_RANK = (1 << CELL_BITS) - 1


class Geometry(NamedTuple):
    """Axis 0 is a board packed row by row, and axis 1 the same board column by column."""

    rows: int
    cols: int
    slides: Keys
    """By axis, direction along it and line."""
    images: Keys
    """By axis, chunk and its bits: that chunk's part of each mirror image."""
    transposed: Keys
    """By chunk and its bits: its part of the board on axis 1."""


@cache
def geometry_of(rules: Rules) -> Geometry:
    rows, cols = rules.rows, rules.cols
    by_column = [row * cols + col for col in range(cols) for row in range(rows)]
    eight = (mirrors(rows, cols) * 2)[:IMAGES]
    images = [
        np.stack([_scatter([mirror.index(cell) for cell in packing]) for mirror in eight], axis=2)
        for packing in (list(range(rules.cells)), by_column)
    ]
    slides = [
        [_slides(cells, rules.last_rank) for cells in (range(length), range(length)[::-1])]
        for length in (cols, rows)
    ]
    transposed = _scatter([by_column.index(cell) for cell in range(rules.cells)])
    return Geometry(rows, cols, np.array(slides), np.array(images), transposed)


def _scatter(places: list[int]) -> Keys:
    """By chunk and its bits: its cells, each moved to its place."""
    bits, parts = np.arange(1 << CHUNK_BITS), np.zeros((CHUNKS, 1 << CHUNK_BITS), np.int64)
    for cell, place in enumerate(places):
        chunk, shift = divmod(CELL_BITS * cell, CHUNK_BITS)
        parts[chunk] |= (bits >> shift & _TOP_RANK) << CELL_BITS * place
    return parts


def _slides(cells: range, last_rank: int) -> Keys:
    """Every line, slid towards the first of `cells`."""
    lines = np.arange(1 << LINE_BITS)
    slid, filled, waiting, points, won = np.zeros((5, len(lines)), np.int64)
    shifts = CELL_BITS * np.array([*cells, 0])
    for cell in cells:
        rank = lines >> CELL_BITS * cell & _TOP_RANK
        merges = (rank == waiting) & (rank > 0) & (rank < _TOP_RANK)
        lands = (rank > 0) & ~merges
        slid += np.where(merges, 1 << shifts[filled - 1], rank << shifts[filled])
        points += merges * (2 << rank)
        won |= merges & (rank + 1 == last_rank)
        filled += lands
        waiting = np.where(lands, rank, np.where(merges, 0, waiting))
    packed: Keys = slid | won * WIN_BIT | points << POINTS_SHIFT
    return packed
