"""The boards that the late network learns from, each with a better estimate of its risk.

Losses are rare, so one sampled tile would say almost nothing. A board's target averages the best
reply over the tiles that could come, and adds part of the error found at the board that did follow.
"""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import FOUR_CHANCE, add_random_tile, empty_cells, slides
from tui2048_ntuple.late.block import BLOCK, misplaced
from tui2048_ntuple.late.features import tile_sum
from tui2048_ntuple.late.network import risk
from tui2048_ntuple.native import count_ones, inlined, kernel
from tui2048_ntuple.train.late.learning import Learner
from tui2048_ntuple.train.late.legs import (
    LEGS,
    ROWS,
    SNAKE,
    start_of,
    tidy_board,
)
from tui2048_ntuple.train.selfplay import mess_up

_LAMBDA = 0.6
_CROWDED = 3
"""With more empty cells than this, a new 4 is tried in only one of them."""
_BLOCK_STARTS, _SNAKE_STARTS, _MESSY_STARTS = 0.05, 0.14, 0.04
_MAX_SLIPS = 4
_DETOURS, _LONGEST_DETOUR = 0.02, 9
_ALWAYS_KEPT = 0.3
"""This share of the boards that end a leg are kept however bad, or their faults stay unknown."""
_LONGEST_LEG = 100


class Practice(NamedTuple):
    learner: Learner
    starts: NDArray[np.int64]
    """For each leg, a row of boards that play has reached it with. 0 is no board yet."""
    discount: float
    """A loss counts this much less for each move that it is further away."""
    penalty: float
    """The risk added in each move for each misplaced tile."""
    edge_row: float
    """How many misplaced tiles a row of four large ones counts as."""
    boards: NDArray[np.int64]
    estimates: NDArray[np.float64]
    targets: NDArray[np.float64]


@inlined
def _risk(practice: Practice, after: int) -> float:
    return risk(practice.learner.table, practice.learner.head, after)


@kernel
def _safest(practice: Practice, board: int) -> tuple[int, float]:
    """The board after the best move, and its risk; the same board and 1 if there is no move."""
    best, least = board, 1.0
    for after, _ in slides(board):
        if after != board:
            found = _risk(practice, after)
            if found <= least:
                best, least = after, found
    return best, least


@inlined
def _expected_risk(practice: Practice, after: int, came: int, its_risk: float) -> float:
    """Over the new tiles. `came` is the board with one of them, whose risk is known."""
    empty = empty_cells(after)
    places, total = count_ones(empty), 0.0
    while empty:
        cell = empty & -empty
        empty ^= cell
        fours = 1 if places <= _CROWDED else places * ((after ^ came) & 3 * cell != 0)
        for rank, weight in ((1, 1 - FOUR_CHANCE), (2, FOUR_CHANCE * fours)):
            if weight:
                board = after | cell * rank
                total += weight * (its_risk if board == came else _safest(practice, board)[1])
    return total / places


@kernel
def _play(practice: Practice, first: int, after: int, moves: int, until: int) -> tuple[int, int]:
    """Write examples from row `first` on, for `moves` or up to the tile sum `until`.

    Returns the next free row, and the last board or 0 for a loss.
    """
    row, estimate = first, _risk(practice, after)
    while after and row < first + moves and tile_sum(after) < until:
        board = add_random_tile(after)
        reply, its_risk = _safest(practice, board)
        expected = _expected_risk(practice, after, board, its_risk)
        expected += (1 - expected) * practice.penalty * misplaced(after, practice.edge_row)
        practice.boards[row], practice.estimates[row] = after, estimate
        practice.targets[row] = practice.discount * expected
        row, after, estimate = row + 1, reply * (reply != board), its_risk
    for later in range(row - 1, first, -1):
        error = practice.targets[later] - practice.estimates[later]
        practice.targets[later - 1] += _LAMBDA * practice.discount * error
    return row, after


@inlined
def _start(practice: Practice, leg: int) -> int:
    """Mostly from play, but people also ask about snakes and about messes."""
    reached: int = practice.starts[leg, np.random.randint(0, practice.starts.shape[1])]
    draw = np.random.random()
    if draw < _SNAKE_STARTS:
        return tidy_board(leg, SNAKE if np.random.random() < 0.75 else ROWS)
    if draw < _SNAKE_STARTS + _BLOCK_STARTS or not reached:
        return tidy_board(leg, BLOCK)
    if draw > 1 - _MESSY_STARTS:
        return mess_up(reached, np.random.randint(1, _MAX_SLIPS + 1))
    return reached


@inlined
def _offer(practice: Practice, leg: int, after: int) -> None:
    """Prefer the safer boards as starts, since play with a search reaches those."""
    place = np.random.randint(0, practice.starts.shape[1])
    held = practice.starts[leg, place]
    kept = not held or np.random.random() < _ALWAYS_KEPT
    if kept or log(_risk(practice, after) / _risk(practice, held)) < np.random.random():
        practice.starts[leg, place] = after


@inlined
def _other_move(practice: Practice, after: int) -> int:
    """The board after a new tile and any move but the best, or 0."""
    board = add_random_tile(after)
    best, chosen, others = _safest(practice, board)[0], 0, 0
    for other, _ in slides(board):
        if other not in (board, best):
            others += 1
            if np.random.random() * others < 1:
                chosen = other
    return chosen


@kernel
def practise(practice: Practice, legs: NDArray[np.int64]) -> tuple[int, int, int]:
    """Play `legs` until the examples fill up. Returns the examples, legs played and legs lost."""
    row = played = lost = 0
    room = len(practice.boards) - _LONGEST_LEG
    for leg in legs:
        if row > room:
            break
        first = row
        row, last = _play(practice, row, _start(practice, leg), _LONGEST_LEG, start_of(leg + 1))
        played, lost = played + 1, lost + (last == 0)
        if last and leg + 1 < LEGS:
            _offer(practice, leg + 1, last)
        # The search asks about moves that the network would not play.
        for passed in range(first, row):
            if np.random.random() < _DETOURS and row <= room:
                other = _other_move(practice, practice.boards[passed])
                moves = np.random.randint(1, _LONGEST_DETOUR + 1)
                row = _play(practice, row, other, moves, start_of(LEGS))[0]
    return row, played, lost
