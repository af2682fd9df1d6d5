"""The formation that the late network is steered into.

    1 2 3 .
    4 5 6 .     The large tiles, from the largest down.
    7 . . .

With six of them locked there, perfect play makes the next 512 in 83% of games. Along a snake it is
72%, but a snake is easier to learn, and self-play settles on it unless it is steered.
"""

from tui2048_ntuple.bitboard import CELLS, TOP_RANK, cells_of, empty_cells, pack
from tui2048_ntuple.late.features import LARGE_RANK, large_picture, upright
from tui2048_ntuple.native import count_ones, inlined

BLOCK = (0, 1, 2, 4, 5, 6, 8, 9, 10)
"""The cells of the tiles, from the largest down."""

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
