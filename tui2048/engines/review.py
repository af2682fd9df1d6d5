"""Reviewing a game: a quick look at every move, then a longer one at those that seem worst."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

from tui2048.core.board import Board, Direction
from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import Variant
from tui2048.engines.checked import CheckedEngine, Values
from tui2048.engines.grades import Grade, GradedMove, Review, faults, grade_move, yardstick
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


class Reviewer:
    def __init__(self, catalog: Catalog, engine: HintEngine, variant: Variant) -> None:
        self._worker = Worker(catalog, engine)
        self._name = engine.name
        self._variant = variant

    def run(
        self,
        moves: Sequence[tuple[Position, Direction]],
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Review:
        """Grade the moves, or raise `Problem`. `progress` counts up to the number of moves."""
        if not moves:
            return Review(self._name, [])
        boards = [position.board for position, _ in moves]
        boards += islice(_sample_boards(self._variant), max(MIN_SAMPLE - len(boards), 0))
        looks = min(max(int(len(moves) * SECOND_LOOK_SHARE), MIN_SECOND_LOOKS), len(moves))
        total = len(boards) + looks

        def report(done: int) -> None:
            progress(len(moves) * done // total, len(moves))

        try:
            values = self._evaluate(boards, FIRST_LOOK_MS, report)
            scale = yardstick(values)
            graded = [grade_move(at, *move, values[at], scale) for at, move in enumerate(moves)]
            suspects = [move.index for move in faults(graded)[:looks]]
            values = self._evaluate(
                [boards[at] for at in suspects],
                SECOND_LOOK_MS,
                lambda done: report(len(boards) + done),
            )
        finally:
            self._worker.rest()
        for at, deeper in zip(suspects, values, strict=True):
            graded[at] = grade_move(at, *moves[at], deeper, scale)
        report(total)
        return Review(self._name, graded)

    def close(self) -> None:
        """Cancel, from any thread. A pending `run` raises `Problem`."""
        self._worker.close()

    def _evaluate(
        self, boards: Sequence[Board], ms: float, report: Callable[[int], None]
    ) -> list[Values]:
        ms *= max(1, self._variant.rows * self._variant.cols / 16)
        values: list[Values] = []
        while batch := boards[len(values) : len(values) + _BATCH]:
            report(len(values))
            values += self._worker.run(self._variant, ms, CheckedEngine.evaluate_some, batch)
        return values


def _sample_boards(variant: Variant) -> Iterator[Board]:
    """Positions from games of random moves, the same ones every time."""
    for number in count():
        started = start(variant, f"sample-{number}", time=0)
        position = Position(started.board)
        while not position.board.stuck:
            yield position.board
            position, _ = advance(started, position, random_move(started.seed, position))
