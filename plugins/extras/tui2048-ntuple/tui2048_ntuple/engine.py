"""Decides how deep to search a position, and which of its moves deserve it."""

from math import sqrt
from time import perf_counter

import numpy as np

from tui2048 import Board, Budget, Direction
from tui2048_ntuple.bitboard import DIRECTIONS, pack, ranks_of
from tui2048_ntuple.expectimax import Search, move_worth
from tui2048_ntuple.judge import SAFE, judge_for
from tui2048_ntuple.stages import Stage, fitted

_POSITIONS_PER_MS = 4000
"""Effort is counted, not timed, so that a busy machine gives the same advice as an idle one."""
_GRACE_SECONDS = 0.1
"""The clock stops a search only when it has run this much over its budget."""
_MAX_DEPTH = 12
_MAX_MEMO_BITS = 19
_GROWTH = 3
"""About how many times more a search costs with one more move of depth."""
_HOPELESS_LOSS = 3000
"""A move this far behind, with room for surprises, keeps the value of a shallower search."""
_HOPELESS_RISK = 0.4
"""The same in the late game, as a share of the best move's risk."""
_GRAVE_RISK = 0.03
"""From here up a late position gets the whole allowance."""


def evaluate(board: Board, budget: Budget) -> dict[Direction, float]:
    """What each legal move is worth to the network of this stage."""
    if not board.legal_moves:
        return {}
    ranks = fitted(ranks_of(board.cells))
    allowance = int(min(budget.ms * _POSITIONS_PER_MS, 2**60))
    search = Search(
        judge=judge_for(Stage.of(sum(board.cells))),
        four_chance=float(budget.variant.four_chance),
        memo=np.zeros((1 << min((2 * allowance).bit_length(), _MAX_MEMO_BITS), 2), np.int64),
        allowance=np.array([allowance], np.int64),
    )
    # Counted from here, so that a change of network does not use up the time to think.
    overdue = perf_counter() + budget.ms / 1000 + _GRACE_SECONDS

    packed, late = pack(ranks), search.judge.late
    values = {move: _worth(search, packed, move, 0) for move in board.legal_moves}
    first_sight, surprise = max(values.values()), 0.0
    hopeless = _HOPELESS_RISK * (SAFE - first_sight) if late else _HOPELESS_LOSS
    for depth in range(1, _MAX_DEPTH + 1):
        deeper = _deepen(search, packed, values, depth, hopeless + 3 * surprise)
        if search.allowance[0] < 0:
            break
        values |= deeper
        best = max(values.values())
        surprise = max(surprise, abs(best - first_sight))
        share = sqrt((1 - best / SAFE) / _GRAVE_RISK) if late else _share_deserved(ranks, surprise)
        spent = allowance - int(search.allowance[0])
        affordable = _GROWTH * spent <= min(share, 1) * allowance
        settled = len(deeper) == 1 and depth > 1
        if settled or not affordable or (perf_counter() > overdue and not budget.counted):
            break
    return values


def _share_deserved(ranks: list[int], surprise: float) -> float:
    """How much of the allowance a position of the main stage is worth.

    Games are lost where large tiles crowd the board, about three times as often for each one more.
    And the further looking ahead has moved the network's opinion, the less that can be trusted.
    """
    crowding = 3.0 ** (max(sum(rank >= 7 for rank in ranks), 3) - 5)
    doubt = (100 + surprise) / 3000
    return sqrt(crowding * doubt)


def _deepen(
    search: Search, board: int, values: dict[Direction, float], depth: int, margin: float
) -> dict[Direction, float]:
    """The values at `depth` of the moves that still contend, tried from the best down."""
    deeper: dict[Direction, float] = {}
    for move in sorted(values, key=values.__getitem__, reverse=True):
        if depth == 1 or values[move] >= max(deeper.values(), default=0) - margin:
            deeper[move] = _worth(search, board, move, depth)
    return deeper


def _worth(search: Search, board: int, move: Direction, depth: int) -> float:
    return float(move_worth(search, board, DIRECTIONS.index(move), depth))
