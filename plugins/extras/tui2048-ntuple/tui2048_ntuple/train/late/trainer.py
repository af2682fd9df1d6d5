"""The late network in training, and its schedule."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.late.features import LARGE_RANK, ROWS
from tui2048_ntuple.late.lanes import LANES
from tui2048_ntuple.late.weights import empty_table, write_weights
from tui2048_ntuple.train.checkpoint import Checkpointed
from tui2048_ntuple.train.late.learning import Learner, learn
from tui2048_ntuple.train.late.legs import LEG_RANK, LEGS
from tui2048_ntuple.train.late.selfplay import Practice, practise
from tui2048_ntuple.train.selfplay import seed_thread

_BATCH_MOVES = 8192
_ROUND_MOVES = 10_000_000
_PASSES = 2
_STARTS_PER_LEG = 256
_FIRST_LEG = 8192 >> LEG_RANK

_RATE = 0.02
_HORIZONS, _PENALTIES, _EDGE_ROWS = (50, 90), (1e-3, 3e-4), (2, 0.8)
"""The first and last values of those in `Practice`.

The steering is firm until the block has been learned. A horizon of 250 moves lost nearly twice as
many games, as the noise from distant risks drowns the near ones.
"""
_SETTLED = 0.4
"""The share of the training by which they have their last values."""


class LateModel(Checkpointed):
    def __init__(self) -> None:
        random = np.random.default_rng(0)
        self.table = empty_table(np.float32).reshape(ROWS, LANES)
        self.table[0] = random.normal(0.2, 0.2, LANES)
        self.head = random.normal(0, ((0.06,), (0.2,)), (2, LANES)).astype(np.float32)
        self.table_use, self.head_use = np.full(ROWS, 1e-3, np.float32), np.ones(2, np.float32)
        self.starts = np.zeros((LEGS, _STARTS_PER_LEG), np.int64)
        self.moves = 0

    def train(self, total: int) -> Iterator[str]:
        """Train up to `total` moves, and say how each round went.

        There is one thread, as every step writes the same few rows, and two were no faster.
        """
        shares = _leg_shares()
        while self.moves < total:
            until, played, lost = min(self.moves + _ROUND_MOVES, total), 0, 0
            while self.moves < until:
                legs, losses = self._learn_a_batch(shares, self.moves / total)
                played, lost = played + legs, lost + losses
            yield f"lost {lost / played:.2%} of its legs"

    def write(self, path: Path) -> None:
        write_weights(path, self.table, self.head)

    def _learn_a_batch(self, shares: NDArray[np.float64], done: float) -> tuple[int, int]:
        """Returns the legs played and lost. `done` is the share of the training that has passed."""
        random = np.random.default_rng(self.moves)
        seed_thread(self.moves % 2**32)
        horizon, penalty, edge_row = (
            first * (last / first) ** min(done / _SETTLED, 1)
            for first, last in (_HORIZONS, _PENALTIES, _EDGE_ROWS)
        )
        learner = Learner(self.table, self.head, self.table_use, self.head_use)
        boards, (estimates, targets) = np.empty(_BATCH_MOVES, np.int64), np.empty((2, _BATCH_MOVES))
        practice = Practice(
            learner, self.starts, 1 - 1 / horizon, penalty, edge_row, boards, estimates, targets
        )
        moves, played, lost = practise(practice, random.choice(LEGS, _BATCH_MOVES // 32, p=shares))
        rate = _RATE * np.clip(1.3 * (1 - done), 0.02, 1)
        for _ in range(_PASSES):
            order = random.permutation(moves)
            learn(learner, boards[order], targets[order], rate)
        self.moves += moves
        return played, lost


def _leg_shares() -> NDArray[np.float64]:
    """Most practice goes to the legs with the most tiles that cannot merge, and the next ones."""
    legs = np.arange(LEGS)
    shares = 1.8 ** np.minimum(np.bitwise_count(legs), 8).astype(float)
    shares *= 1.35 ** np.minimum(np.bitwise_count(legs >> LARGE_RANK - LEG_RANK), 6).astype(float)
    shares[LEGS // 2 :] /= 7
    shares = np.maximum(shares, np.roll(shares, 1) / 3) * (legs >= _FIRST_LEG)
    return np.asarray(shares / shares.sum())
