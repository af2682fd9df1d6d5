"""The main network in training, and rounds of self-play on several threads."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tui2048_ntuple.network import ENTRIES, ENTRIES_WITH_STEMS
from tui2048_ntuple.train.checkpoint import Checkpointed
from tui2048_ntuple.train.learning import FROZEN, UNTRAINED
from tui2048_ntuple.train.selfplay import GOAL, LONGEST_EPISODE, practise, seed_thread
from tui2048_ntuple.weights import write_weights

_BATCH_MOVES = 500_000
_BATCHES_PER_THREAD = 20


class MainModel(Checkpointed):
    """At first it values every board at nothing. All threads update its arrays, without locks."""

    def __init__(self) -> None:
        self.weights = np.zeros(ENTRIES_WITH_STEMS, np.float32)
        self.sums = np.full(ENTRIES_WITH_STEMS, UNTRAINED, np.complex64)
        self.moves = 0
        self.pruned = False

    def train(self, total: int, threads: int, prune_at: int, keep: int) -> Iterator[str]:
        """Train up to `total` moves, and say how each round went. It is at rest meanwhile."""
        if not self.pruned and prune_at <= total:
            yield from self._rounds(prune_at, threads)
            self._prune(keep)
        yield from self._rounds(total, threads)

    def write(self, path: Path) -> None:
        write_weights(path, self.weights)

    def _rounds(self, until: int, threads: int) -> Iterator[str]:
        def play_batch(first_move: int) -> tuple[int, int, int, int]:
            seed_thread(first_move % 2**32)
            steps = np.empty((LONGEST_EPISODE, 2), np.int64)
            return practise(self.weights, self.sums, steps, min(_BATCH_MOVES, until - first_move))

        with ThreadPoolExecutor(threads) as pool:
            while self.moves < until:
                batches = range(self.moves, until, _BATCH_MOVES)[: threads * _BATCHES_PER_THREAD]
                results = zip(*pool.map(play_batch, batches), strict=True)
                moves, games, score, goals = map(sum, results)
                self.moves += moves
                yield f"mean score {score / games:,.0f}  {1 << GOAL} in {goals / games:.1%}"

    def _prune(self, keep: int) -> None:
        """Fix all but the `keep` six-cell entries that have met the most error at zero.

        That sum grows with how often an entry is used and how much is at stake when it is.
        """
        use = self.sums[:ENTRIES].imag
        dropped = use <= np.partition(use, -keep - 1)[-keep - 1]
        self.weights[:ENTRIES][dropped] = 0
        self.sums[:ENTRIES][dropped] = FROZEN
        self.pruned = True
