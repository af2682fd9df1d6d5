"""Decides how deep to search each move of a position, and which moves deserve it."""

from math import sqrt
from time import perf_counter

import numpy as np

from tui2048 import Board, Budget, Direction
from tui2048_ntuple.bitboard import DIRECTIONS, pack
from tui2048_ntuple.expectimax import Search, move_worth
from tui2048_ntuple.stages import present
from tui2048_ntuple.weights import SHIPPED, Networks

_POSITIONS_PER_MS = 3000
"""Effort is counted, not timed, so that a busy machine gives the same advice as an idle one."""
_GRACE_SECONDS = 0.1
"""Only this long after the deadline does the clock stop a search."""
_MAX_DEPTH = 12
_MAX_MEMO_BITS = 19
_GROWTH = 3
"""About how many times more a search costs with one more move of depth."""
_CALM, _ALARMING = 100, 3000
"""The range of surprise, in points, over which a position earns more of the allowance."""
_HOPELESS_LOSS = 3000
"""A move this far behind, with room for surprises, keeps the value of a shallower search."""

_NETWORKS = Networks(SHIPPED)


def evaluate(board: Board, budget: Budget) -> dict[Direction, float]:
    """The points expected from each legal move on, on the board as the network is shown it."""
    stage, ranks = present([max(tile.bit_length() - 1, 0) for tile in board.cells])
    table, packed = _NETWORKS.table(stage), pack(ranks)
    allowance = int(min(budget.ms * _POSITIONS_PER_MS, 2**60))
    memo = np.zeros((1 << min((4 * allowance).bit_length(), _MAX_MEMO_BITS), 2), np.int64)
    search = Search(table, float(budget.variant.four_chance), memo, np.array([allowance], np.int64))

    values = {move: _worth(search, packed, move, 0) for move in board.legal_moves}
    first_sight = max(values.values(), default=0.0)
    surprise = 0.0
    for depth in range(1, _MAX_DEPTH + 1):
        deeper, searched = _deepen(search, packed, values, depth, _HOPELESS_LOSS + 3 * surprise)
        if search.allowance[0] < 0:
            break
        values = deeper
        # Where looking ahead changes the network's mind, it is most likely to change it again.
        surprise = max(surprise, abs(max(values.values(), default=0.0) - first_sight))
        share = sqrt(min((_CALM + surprise) / _ALARMING, 1))
        affordable = _GROWTH * (allowance - search.allowance[0]) <= share * allowance
        settled = searched < 2 and depth > 1
        if settled or not affordable or perf_counter() > budget.deadline + _GRACE_SECONDS:
            break
    return values


def _deepen(
    search: Search, board: int, values: dict[Direction, float], depth: int, margin: float
) -> tuple[dict[Direction, float], int]:
    """The values with the contenders searched to `depth`, and how many contenders there were."""
    deeper: dict[Direction, float] = {}
    for move in sorted(values, key=values.__getitem__, reverse=True):
        if depth == 1 or values[move] >= max(deeper.values(), default=0) - margin:
            deeper[move] = _worth(search, board, move, depth)
    return values | deeper, len(deeper)


def _worth(search: Search, board: int, move: Direction, depth: int) -> float:
    return float(move_worth(search, board, DIRECTIONS.index(move), depth))
