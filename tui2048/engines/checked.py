"""An engine as its worker process holds it, with every answer checked."""

from collections.abc import Mapping, Sequence
from math import isfinite
from time import perf_counter, process_time
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.core.text import Problem, clean, quote
from tui2048.core.variant import Variant
from tui2048.plugin.api import Budget, HintEngine

REPORT_SECONDS = 0.2
"""A long job reports back this often, so that it can be told from a hang."""

MAX_REASON_LENGTH = 200

Values = dict[Direction, float]
"""A value for each legal direction, best first."""


class Advice(NamedTuple):
    values: Values
    reason: str = ""

    @property
    def best(self) -> Direction:
        return next(iter(self.values))


class CheckedEngine:
    def __init__(self, engine: HintEngine, variant: Variant) -> None:
        self.engine = engine
        self.variant = variant
        self.seconds = self.cpu_seconds = 0.0
        """The time spent in the engine's `evaluate` so far."""

    def evaluate(self, board: Board, ms: float) -> Values:
        cpu_started = process_time()
        budget = Budget(ms, self.variant)
        answer = self.engine.evaluate(board, budget)
        self.seconds += perf_counter() - budget.started
        self.cpu_seconds += process_time() - cpu_started
        return _checked(answer, board.legal_moves)

    def evaluate_some(self, boards: Sequence[Board], ms: float) -> list[Values]:
        """Evaluate boards from the first on, until it is time to report back."""
        found, until = [], perf_counter() + REPORT_SECONDS
        for board in boards:
            found.append(self.evaluate(board, ms))
            if perf_counter() > until:
                break
        return found

    def advise(self, board: Board, ms: float) -> Advice:
        advice = Advice(self.evaluate(board, ms))
        reason = self.engine.explain and self.engine.explain(board, advice.best)
        return advice._replace(reason=clean(reason or "", MAX_REASON_LENGTH).strip())


def _checked(answer: object, legal: Sequence[Direction]) -> Values:
    if not isinstance(answer, Mapping):
        raise Problem(f"expected a number for each legal direction, got {quote(answer)}")
    for key in answer:
        if key not in legal:
            raise Problem(f"it named {quote(str(key))}, which is not a legal move")
    values = {}
    for direction in legal:
        if direction not in answer:
            raise Problem(f"it gave no value for {direction}")
        value = answer[direction]
        if not (hasattr(value, "__float__") and isfinite(value)):
            raise Problem(f"its value for {direction} is {quote(value)}, not a finite number")
        values[direction] = float(value)
    return dict(sorted(values.items(), key=lambda item: -item[1]))
