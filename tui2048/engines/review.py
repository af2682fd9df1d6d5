"""Reviewing a game: a quick look at every move, then a longer one at those that seem worst."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice

from tui2048.core.board import Direction
from tui2048.core.rules import Position, advance, start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import Variant
from tui2048.engines.checked import CheckedEngine
from tui2048.engines.grades import Grade, GradedMove, Review, Verdict, faults, grade_move, yardstick
from tui2048.engines.selfplay import random_move
from tui2048.engines.worker import Worker
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog

__all__ = ["Grade", "GradedMove", "Review", "Reviewer"]

FIRST_LOOK_MS, SECOND_LOOK_MS = 1, 10
"""The budgets for a 4x4 board. They grow with the number of cells."""

SECOND_LOOK_SHARE = 0.15
MIN_SECOND_LOOKS = 40

MIN_SAMPLE = 100
"""A shorter game is too little to take a yardstick from, so other positions make up the number."""

_BATCH = 200

_Move = tuple[Position, Direction]
_Judged = tuple[Position, Direction, Verdict]


class Reviewer:
    def __init__(self, catalog: Catalog, engine: HintEngine, variant: Variant) -> None:
        self._worker = Worker(catalog, engine)
        self._name = engine.name
        self._variant = variant

    def run(
        self, timeline: Timeline, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> Review:
        """Grade the line of play, or raise `Problem`. `progress` counts up to its moves."""
        length = len(timeline.line()) - 1
        if not length:
            return Review(self._name, [])
        samples = max(MIN_SAMPLE - length, 0)
        looks = min(max(int(length * SECOND_LOOK_SHARE), MIN_SECOND_LOOKS), length)
        total = length + samples + looks

        def report(done: int) -> None:
            progress(length * done // total, length)

        try:
            # Moves are replayed as the engine gets to them, so a long game shows progress at once.
            moves = chain(timeline.moves(), islice(_sample_moves(self._variant), samples))
            graded, scale = _graded(self._judge(moves, FIRST_LOOK_MS, report), length)
            suspects = faults(graded)[:looks]
            deeper = self._judge(
                ((move.position, move.played) for move in suspects),
                SECOND_LOOK_MS,
                lambda done: report(length + samples + done),
            )
            for suspect, judged in zip(suspects, deeper, strict=True):
                graded[suspect.index] = grade_move(suspect.index, *judged, scale)
        finally:
            self._worker.rest()
        report(total)
        return Review(self._name, graded)

    def close(self) -> None:
        """Cancel, from any thread. A pending `run` raises `Cancelled`."""
        self._worker.close()

    def _judge(
        self, moves: Iterator[_Move], ms: float, report: Callable[[int], None]
    ) -> Iterator[_Judged]:
        ms *= max(1, self._variant.rows * self._variant.cols / 16)
        batch: list[_Move] = []
        done = 0
        while batch := [*batch, *islice(moves, _BATCH - len(batch))]:
            report(done)
            boards = [position.board for position, _ in batch]
            found = self._worker.run(
                self._variant, ms, boards[0], CheckedEngine.evaluate_some, boards
            )
            for (position, played), advice in zip(batch, found, strict=False):
                yield position, played, Verdict.of(advice, played)
            done += len(found)
            del batch[: len(found)]


def _graded(first_looks: Iterable[_Judged], length: int) -> tuple[list[GradedMove], float]:
    """The grades of the first `length` moves, and the yardstick, which is taken from them all."""
    judged = list(first_looks)
    scale = yardstick(verdict for _, _, verdict in judged)
    return [grade_move(at, *judged[at], scale) for at in range(length)], scale


def _sample_moves(variant: Variant) -> Iterator[_Move]:
    """Games of random moves, the same ones every time."""
    for number in count():
        started = start(variant, f"sample-{number}", time=0)
        position = Position(started.board)
        while not position.board.stuck:
            yield position, (direction := random_move(started.seed, position))
            position, _ = advance(started, position, direction)
