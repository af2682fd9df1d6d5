"""The legs that the late game is practised in, and tidy boards to start them from."""

import numpy as np

from tui2048_ntuple.bitboard import TOP_RANK, empty_cells
from tui2048_ntuple.native import count_ones, inlined

SNAKE = (0, 1, 2, 3, 7, 6, 5, 4, 8)
ROWS = (0, 1, 2, 3, 4, 5, 6, 7, 8)
"""People play these two formations, so the network learns them as well as its block."""

LEG_RANK = 7
LEGS = 1 << TOP_RANK + 1 - LEG_RANK
"""The game up to 65536 is cut into *legs*, in each of which the tile sum grows by 128."""
_LEFT_OVER = (5, 3, 2, 1)
_LEG_OFFSET = sum(1 << rank for rank in _LEFT_OVER)
"""A leg starts this far past a multiple of 128, so that the one before includes its merges."""


@inlined
def start_of(leg: int) -> int:
    """The tile sum."""
    return (leg << LEG_RANK) + _LEG_OFFSET


@inlined
def tidy_board(leg: int, path: tuple[int, ...]) -> int:
    """A board for the start of a leg: the larger tiles along `path`, the others anywhere."""
    board = placed = 0
    for rank in range(TOP_RANK, LEG_RANK - 1, -1):
        if start_of(leg) >> rank & 1:
            board |= rank << 4 * path[placed]
            placed += 1
    for rank in _LEFT_OVER:
        empty = empty_cells(board)
        for _ in range(np.random.randint(0, count_ones(empty))):
            empty &= empty - 1
        board |= (empty & -empty) * rank
    return board
