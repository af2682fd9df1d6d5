"""The formation that the late network is steered into, and boards to start from.

    1 2 3 .
    4 5 6 .     The large tiles, from the largest down.
    7 . . .

With six of them locked there, perfect play makes the next 512 in 83% of games. Along a snake it is
72%, but a snake is easier to learn, and self-play settles on it unless it is steered.
"""

import numpy as np

from tui2048_ntuple.bitboard import CELLS, TOP_RANK, cells_of, empty_cells, pack
from tui2048_ntuple.late.features import LARGE_RANK, large_picture, upright
from tui2048_ntuple.native import count_ones, inlined

BLOCK = (0, 1, 2, 4, 5, 6, 8, 9, 10)
SNAKE = (0, 1, 2, 3, 7, 6, 5, 4, 8)
ROWS = (0, 1, 2, 3, 4, 5, 6, 7, 8)
"""People play these two, so the network learns them as well."""

LEG_RANK = 7
LEGS = 1 << TOP_RANK + 1 - LEG_RANK
"""The game up to 65536 is cut into *legs*, in each of which the tile sum grows by 128."""
_LEFT_OVER = (5, 3, 2, 1)
_LEG_OFFSET = sum(1 << rank for rank in _LEFT_OVER)
"""A leg starts this far past a multiple of 128, so that the one before includes its merges."""

_BLOCK_PICTURE = pack(
    [TOP_RANK - BLOCK.index(cell) if cell in BLOCK[:7] else 0 for cell in range(CELLS)]
)
_EDGE_ROW = 0xCDEF
"""The four largest tiles in order, as the large picture shows them."""


@inlined
def misplaced(board: int, edge_row: float) -> float:
    """How many large tiles are not where the block has them.

    A sound edge row counts as `edge_row`, whatever lies under it, so that a snake is never
    worth much risk to leave.
    """
    picture = large_picture(upright(board)[0])
    if picture & 0xFFFF == _EDGE_ROW:
        return edge_row
    fine = empty_cells(picture) | cells_of(picture, LARGE_RANK - 1)
    return CELLS - count_ones(fine | empty_cells(picture ^ _BLOCK_PICTURE))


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
