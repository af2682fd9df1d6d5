"""Measuring an engine over many games, on several workers."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from math import sqrt
from statistics import fmean, median, stdev
from threading import Lock
from typing import Any

from tui2048.engines.selfplay import Run, Terms, play_some
from tui2048.engines.worker import Worker
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog


class Bench:
    """Game number n, from 1, has the seed `SEED-n`, whichever worker plays it."""

    def __init__(self, catalog: Catalog, engine: HintEngine, terms: Terms, jobs: int) -> None:
        self.finished: list[Run] = []
        self._terms = terms
        self._workers = [Worker(catalog, engine) for _ in range(jobs)]
        self._lock = Lock()

    def run(self, seed: str, games: int, progress: Callable[[int, int], None]) -> None:
        """Play into `finished`. `progress` gets the games finished and the moves made so far."""
        numbers = iter(range(1, games + 1))
        moves = 0

        def work(worker: Worker) -> None:
            nonlocal moves
            for number in numbers:
                run = Run.begin(self._terms, f"{seed}-{number}")
                while not run.finished:
                    board, _, before, _ = run.position
                    run = worker.run(self._terms.variant, self._terms.ms, board, play_some, run)
                    with self._lock:
                        moves += run.position.moves - before
                    progress(len(self.finished), moves)
                self.finished.append(run)

        with ThreadPoolExecutor(len(self._workers)) as pool:
            try:
                for job in as_completed([pool.submit(work, worker) for worker in self._workers]):
                    job.result()
            finally:
                for worker in self._workers:
                    worker.close()


def summarise(runs: Sequence[Run]) -> dict[str, Any]:
    scores = [run.position.score for run in runs]
    tops = [run.position.board.top_tile for run in runs]
    tiles = (1 << rank for rank in range(1, max(tops).bit_length()))
    reached = {tile: fmean(top >= tile for top in tops) for tile in tiles}
    thoughts = sum(run.thoughts for run in runs) or 1
    mean = fmean(scores)
    margin = _t_95(len(runs) - 1) * stdev(scores) / sqrt(len(runs)) if len(runs) > 1 else None
    return {
        "games": len(runs),
        "mean_score": mean,
        "interval_95": None if margin is None else [mean - margin, mean + margin],
        "median_score": median(scores),
        "reached": reached,
        "reached_interval_95": {tile: _wilson(share, len(runs)) for tile, share in reached.items()},
        "moves": sum(run.position.moves for run in runs),
        "ms_per_move": 1000 * sum(run.seconds for run in runs) / thoughts,
        "cpu_ms_per_move": 1000 * sum(run.cpu_seconds for run in runs) / thoughts,
    }


def _wilson(share: float, games: int) -> list[float]:
    """The ends of a share's 95% interval, which stays true near 0 and 1."""
    spread = 1.96**2 / games
    margin = sqrt(spread * (share * (1 - share) + spread / 4))
    ends = ((share + spread / 2 + side * margin) / (1 + spread) for side in (-1, 1))
    return [round(end, 6) for end in ends]


def _t_95(freedom: int) -> float:
    """Student's t for a two-sided 95% interval, to within 1%."""
    return {1: 12.706, 2: 4.303}.get(freedom) or 1.96 + 2.372 / freedom + 3.6 / freedom**2
