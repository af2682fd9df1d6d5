"""The player whose chances the engine gives: it plays the move that the network values most."""

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import add_tile, cells_of, slides
from tui2048_ntuple.judge import Judge, reward, worth
from tui2048_ntuple.late.block import misplaced
from tui2048_ntuple.late.features import tile_sum
from tui2048_ntuple.native import inlined, kernel
from tui2048_ntuple.network import prefetch_entries
from tui2048_ntuple.stages import LATE_SUM

LOST, MADE, GOING = range(3)
"""How a playout ends."""

_MOST_LAPS = 6

Judges = tuple[Judge, Judge]
"""For each stage."""

Trail = NDArray[np.int64]
"""A row for each move: the board after it, and the network's value of that board."""


@inlined
def _choose(judge: Judge, board: int) -> tuple[int, int]:
    """The board after the best move, or the same board if there is none, and its value."""
    options = slides(board)
    for after, _ in options:
        if after != board and not judge.late:
            prefetch_entries(judge.table, after)
    best, best_total, best_value = board, -1, 0
    for after, points in options:
        if after != board:
            value = worth(judge, after)
            total = reward(judge, points) + value
            if total > best_total:
                best, best_total, best_value = after, total, value
    return best, best_value


@kernel
def play_out(
    judges: Judges, after: int, target: int, draws: NDArray[np.float64], trail: Trail
) -> tuple[int, int, int]:
    """Play toward the rank `target` from a board that awaits its new tile, a move for each draw.

    Returns how it ended, the number of moves written to `trail`, and the last board.
    """
    for step in range(len(draws)):
        if cells_of(after, target):
            return MADE, step, after
        board = add_tile(after, draws[step])
        after, value = _choose(judges[int(tile_sum(board) >= LATE_SUM)], board)
        if after == board:
            return LOST, step, board
        trail[step, 0], trail[step, 1] = after, value
    return MADE if cells_of(after, target) else GOING, len(draws), after


@kernel
def play_many(
    judges: Judges,
    after: int,
    target: int,
    draws: NDArray[np.float64],
    trail: Trail,
    ends: NDArray[np.int64],
) -> None:
    """A playout for each row of `draws`. `ends` gets its ending, last board and last value.

    The late network's odds are those of its block, and say little of a snake or a mess. So a
    playout that ends in one goes on, with the draws of other rows.
    """
    for row in range(len(draws)):
        last = after
        for lap in range(_MOST_LAPS):
            ending, steps, last = play_out(judges, last, target, draws[row - lap], trail)
            if not (ending == GOING and tile_sum(last) >= LATE_SUM and misplaced(last, 1.0)):
                break
        ends[row, 0], ends[row, 1], ends[row, 2] = ending, last, trail[max(steps - 1, 0), 1]
