"""For each move, the chance that the network, playing on with no search, makes the next big tile.

Short playouts meet whatever danger is near, and bring any board to one of the kind that the network
knows. `Odds` takes over from there.
"""

from functools import cache

import numpy as np

from tui2048 import Board, Budget, Chances
from tui2048_ntuple.archive import SHIPPED
from tui2048_ntuple.bitboard import FOUR_CHANCE, pack, ranks_of
from tui2048_ntuple.judge import judge_for
from tui2048_ntuple.odds import FILE_NAME, TARGETS, Floats, Odds, phases_of, target_rank
from tui2048_ntuple.playouts import LOST, MADE, play_many
from tui2048_ntuple.stages import Stage

PLAYER = "ntuple playing fast"
SHORTEST_PLAYOUT, _LONGEST_PLAYOUT = 64, 160

_PLAYOUTS_PER_MS, _LENGTH_PER_MS = 5, 16
_MIN_PLAYOUTS, _MAX_PLAYOUTS = 32, 4096


def chances(board: Board, budget: Budget) -> Chances | None:
    """None past 32768, and under rules that the odds were not measured with."""
    ranks, variant = ranks_of(board.cells), budget.variant
    target = target_rank(max(ranks))
    ends_sooner = variant.ends_at_goal and variant.goal < 1 << target
    if target not in TARGETS or variant.four_chance != FOUR_CHANCE or ends_sooner:
        return None
    playouts = int(np.clip(budget.ms * _PLAYOUTS_PER_MS, _MIN_PLAYOUTS, _MAX_PLAYOUTS))
    length = int(np.clip(budget.ms * _LENGTH_PER_MS, SHORTEST_PLAYOUT, _LONGEST_PLAYOUT))
    draws, odds = _draws(playouts, length), _shipped_odds()
    # The late network is loaded only if a playout can get that far.
    now = sum(board.cells)
    judges = judge_for(Stage.of(now)), judge_for(Stage.of(now + 4 * length))
    trail, ends = np.zeros((length, 2), np.int64), np.zeros((playouts, 3), np.int64)
    moves = {}
    for move in board.legal_moves:
        after = pack(ranks_of(board.slide(move).board.cells))
        play_many(judges, after, target, draws, trail, ends)
        endings, onward = ends[:, 0], odds.chances(phases_of(ends[:, 1]), ends[:, 2])
        moves[move] = float(np.select([endings == LOST, endings == MADE], [0, 1], onward).mean())
    return Chances(1 << target, moves, PLAYER)


@cache
def _shipped_odds() -> Odds:
    return Odds.read(SHIPPED / FILE_NAME)


@cache
def _draws(playouts: int, length: int) -> Floats:
    """The new tiles of every playout. Each move's draws cover 0 to 1 evenly, to cut the noise."""
    evenly = np.tile((np.arange(playouts)[:, None] + 0.5) / playouts, length)
    return np.random.default_rng(0).permuted(evenly, axis=0)
