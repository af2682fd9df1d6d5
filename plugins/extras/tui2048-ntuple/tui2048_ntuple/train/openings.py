"""The boards from which each stage's games start."""

import numpy as np

from tui2048_ntuple.bitboard import CELLS, FOUR_CHANCE, pack
from tui2048_ntuple.stages import FINALE_RANKS, Stage
from tui2048_ntuple.train.learning import Weights
from tui2048_ntuple.train.selfplay import LONGEST_EPISODE, Openings, play, seed_thread

_GAMES = 6000


def main_openings() -> Openings:
    """A single tile anywhere, a 2 or a 4 in the classic proportion."""
    ranks = [2] + [1] * (round(1 / FOUR_CHANCE) - 1)
    return np.array([rank << 4 * cell for rank in ranks for cell in range(CELLS)], np.int64)


def finale_openings(main: Weights, games: int = _GAMES) -> Openings:
    """Let the main network play to a finale of half the size, and double its large tiles."""
    seed_thread(0)
    steps = np.empty((LONGEST_EPISODE, 2), np.int64)
    halved = [rank - 1 for rank in FINALE_RANKS]
    # The earliest step by which the halved tiles can be there: each step adds at most a 4.
    earliest = sum(1 << rank for rank in halved) // 4
    openings = []
    for start in np.resize(main_openings(), games).tolist():
        _, before_goal, _ = play(main, steps, start, Stage.MAIN.goal, 1)
        boards = steps[earliest:before_goal, :1] >> 4 * np.arange(CELLS) & 15
        ready = boards[np.all([(boards == rank).any(axis=1) for rank in halved], axis=0)]
        if len(ready):
            openings.append(pack((ready[0] + (ready[0] >= halved[0])).tolist()))
    if not openings:
        raise ValueError("the main network does not yet play far enough to reach a finale")
    return np.array(openings, np.int64)
