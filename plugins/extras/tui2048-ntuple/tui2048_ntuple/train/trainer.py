"""Runs self-play on several threads, in rounds."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from tui2048_ntuple.stages import Stage
from tui2048_ntuple.train.model import Model
from tui2048_ntuple.train.selfplay import LONGEST_EPISODE, practise, seed_thread

_BATCH_MOVES = 500_000
_BATCHES_PER_THREAD = 20


@dataclass(frozen=True)
class Round:
    """How a round went. Its games are played without search, and so understate the engine."""

    moves_per_second: float
    mean_score: float
    reached_goal: float


def train(model: Model, stage: Stage, until: int, threads: int) -> Iterator[Round]:
    """Train up to a total of `until` moves. The model is at rest whenever a round is yielded."""

    def play_batch(first_move: int) -> tuple[int, int, int, int]:
        seed_thread(first_move % 2**32)
        steps = np.empty((LONGEST_EPISODE, 2), np.int64)
        quota = min(_BATCH_MOVES, until - first_move)
        return practise(model.weights, model.sums, steps, model.openings, stage.goal, quota)

    with ThreadPoolExecutor(threads) as pool:
        while model.moves < until:
            started = perf_counter()
            batches = range(model.moves, until, _BATCH_MOVES)[: threads * _BATCHES_PER_THREAD]
            moves, games, score, goals = map(sum, zip(*pool.map(play_batch, batches), strict=True))
            model.moves += moves
            yield Round(moves / (perf_counter() - started), score / games, goals / games)
