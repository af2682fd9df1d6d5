"""The player whose chances the engine gives: the network alone, with no search.

It plays the move that the network values most. It turns to the finale's network when the finale
begins, and stays with it.
"""

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import TOP_RANK, add_tile, cells_of, slides
from tui2048_ntuple.native import inlined, kernel
from tui2048_ntuple.network import TOP_TILE_WORTH, prefetch_entries, sum_of_entries
from tui2048_ntuple.stages import FINALE_RANKS
from tui2048_ntuple.weights import POINTS_PER_UNIT, Table

LOST, MADE, GOING, AT_FINALE = range(4)
"""How a playout ends. `AT_FINALE` is where the other network would have to take over."""

Trail = NDArray[np.int64]
"""A row for each move: the board after it, and the network's value of that board."""

_FIRST_BIG, _LAST_BIG = FINALE_RANKS[0], FINALE_RANKS[-1]


@inlined
def _missing_big_rank(board: int) -> int:
    """The largest of the finale's ranks that is not on the board, or 0."""
    for rank in range(_LAST_BIG, _FIRST_BIG - 1, -1):
        if not cells_of(board, rank):
            return rank
    return 0


@inlined
def shown_to_main(board: int) -> int:
    """`stages.present` for a packed board before the finale, with no tile above 16384."""
    for rank in range(_missing_big_rank(board) + 1, TOP_RANK):
        board -= cells_of(board, rank)
    return board


@inlined
def _choose(table: Table, shown: int) -> tuple[int, int]:
    """The index of the best move, or -1 if there is none, and the value of the board after it."""
    options = slides(shown)
    for after, _ in options:
        if after != shown:
            prefetch_entries(table, after)
    best, best_worth, best_value = -1, -1, 0
    for index in range(4):
        after, points = options[index]
        if after != shown:
            value = POINTS_PER_UNIT * sum_of_entries(table, after)
            worth = points + (TOP_TILE_WORTH if cells_of(after, TOP_RANK) else value)
            if worth > best_worth:
                best, best_worth, best_value = index, worth, value
    return best, best_value


@kernel
def play_out(
    table: Table, finale: bool, after: int, target: int, draws: NDArray[np.float64], trail: Trail
) -> tuple[int, int, int]:
    """Play toward the rank `target` from a board that awaits its new tile, a move for each draw.

    Returns how it ended, the number of moves written to `trail`, and the last board.
    """
    for step in range(len(draws) + 1):
        if cells_of(after, target):
            return MADE, step, after
        if not (finale or _missing_big_rank(after)):
            return AT_FINALE, step, after
        if step == len(draws):
            break
        board = add_tile(after, draws[step])
        move, value = _choose(table, board if finale else shown_to_main(board))
        if move < 0:
            return LOST, step, board
        after = slides(board)[move][0]
        trail[step, 0], trail[step, 1] = after, value
    return GOING, len(draws), after


@kernel
def play_many(
    table: Table,
    finale: bool,
    after: int,
    target: int,
    draws: NDArray[np.float64],
    trail: Trail,
    ends: NDArray[np.int64],
) -> None:
    """A playout for each row of `draws`. `ends` gets its ending, last board and last value."""
    for row in range(len(draws)):
        ending, steps, last = play_out(table, finale, after, target, draws[row], trail)
        ends[row, 0], ends[row, 1], ends[row, 2] = ending, last, trail[max(steps - 1, 0), 1]
