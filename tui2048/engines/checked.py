"""An engine as its worker process holds it, with every answer checked."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from math import isfinite
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

import pluggy

from tui2048.core.board import DIRECTIONS, Board, Direction, is_tile
from tui2048.core.text import Problem, clean, quote
from tui2048.core.variant import Variant
from tui2048.engines.danger import winning_moves
from tui2048.plugin.api import Budget, Chances, Exact, HintEngine, Table
from tui2048.plugin.context import Context
from tui2048.plugin.guard import Fault, guarded, place_of, time_limit
from tui2048.plugin.hooks import PROJECT, call_hook
from tui2048.plugin.tables import Cost, table_path
from tui2048.storage.files import look_at

GRACE_SECONDS = 4
"""An engine that is this far past its budget has hung."""

REPORT_SECONDS = 0.2
"""A long job reports back this often, so that it can be told from a hang."""

MAX_REASON_LENGTH = 200
MAX_PLAYER_LENGTH = 40

Values = dict[Direction, float]
"""A value for each legal direction, best first."""


class Advice(NamedTuple):
    best: Direction
    values: Values
    """Empty if the engine gave only its best move."""
    reason: str = ""
    exact: bool = False
    """Whether the values are the true mean points to come."""

    @classmethod
    def of(cls, values: Values, *, exact: bool = False) -> "Advice":
        return cls(next(iter(values)), values, exact=exact)


class CheckedEngine:
    def __init__(self, engine: HintEngine, variant: Variant) -> None:
        self.engine = engine
        self.variant = variant
        self.seconds = self.cpu_seconds = 0.0
        """The time spent in the engine's `evaluate` so far."""
        self._last_seconds = 0.0
        self._place = place_of(engine.evaluate)

    def evaluate(self, board: Board, ms: float, *, counted: bool = False) -> Advice:
        """With any winning move valued above all others."""
        return self._wins_first(board, self._answer(board, ms, counted))

    def _answer(self, board: Board, ms: float, counted: bool) -> Advice:
        with _at(board, self._place), time_limit(ms / 1000 + GRACE_SECONDS):
            cpu_started = process_time()
            budget = Budget(ms, self.variant, counted)
            answer = self.engine.evaluate(board, budget)
            self._last_seconds = perf_counter() - budget.started
            self.seconds += self._last_seconds
            self.cpu_seconds += process_time() - cpu_started
            return checked_answer(answer, board.legal_moves)

    def _wins_first(self, board: Board, advice: Advice) -> Advice:
        if wins := winning_moves(board, self.variant):
            values = advice.values or dict.fromkeys((advice.best, *board.legal_moves), 0)
            values = _with_wins_highest(values, wins)
            return Advice.of(values, exact=advice.exact and values == advice.values)
        return advice

    def evaluate_if_quick(self, boards: Sequence[Board], ms: float) -> list[Advice]:
        """Advice on as many of `boards` as there is time for, and on none from a slow engine."""
        found, until = [], perf_counter() + REPORT_SECONDS
        for board in boards:
            if perf_counter() + self._last_seconds > until:
                break
            found.append(self.evaluate(board, ms, counted=True))
        return found

    def chances(self, board: Board, ms: float, *, counted: bool = False) -> Chances | None:
        """None if the engine gives no chances, or none for this position."""
        if self.engine.chances is None:
            return None
        with _at(board, place_of(self.engine.chances)), time_limit(ms / 1000 + GRACE_SECONDS):
            answer = self.engine.chances(board, Budget(ms, self.variant, counted))
            if answer is None:
                return None
            return _checked_chances(answer, board.legal_moves, self.engine.name)

    def advise(self, board: Board, ms: float) -> Advice:
        advice = self._answer(board, ms, counted=False)
        if wins := winning_moves(board, self.variant):
            if advice.exact:  # The player sees these numbers, so only their order changes.
                order = sorted(advice.values, key=lambda way: way not in wins)
                advice = Advice.of({way: advice.values[way] for way in order}, exact=True)
            else:
                advice = self._wins_first(board, advice)
            return advice._replace(reason="It wins the game")
        with _at(board, place_of(self.engine.explain)):
            reason = self.engine.explain and self.engine.explain(board, advice.best)
            return advice._replace(reason=clean(reason or "", MAX_REASON_LENGTH).strip())


def prepare_engine(
    load: Callable[[], object], plugin: str, name: str, variant: Variant
) -> tuple[CheckedEngine, None]:
    """A worker's first request."""
    engine = find_engine(load, plugin, name)
    if table := engine.table and engine.table(variant):
        _read_table(table, table_path(plugin, table.name))
    engine.prepare(variant)
    return CheckedEngine(engine, variant), None


def find_engine(load: Callable[[], object], plugin: str, name: str) -> HintEngine:
    # Not through `Loaded`, whose imports would hold up the first hint by half as long again.
    manager = pluggy.PluginManager(PROJECT)
    manager.register(load())
    results = call_hook(manager.hook.tui2048_hint_engines, partial(Context.of, plugin))
    for engine in chain.from_iterable(results):
        if isinstance(engine, HintEngine) and engine.name == name:
            return engine
    raise Problem("its plugin no longer provides it")


def _read_table(table: Table, path: Path) -> None:
    if look_at(path):
        table.read(path)
    elif Cost.of(table).slight:
        from tui2048.engines.table_files import read_at_once  # Late, as it is seldom needed.

        read_at_once(table, path)
    else:
        raise Problem("its table is not built; see `tui2048 tables`")


@contextmanager
def _at(board: Board, place: str) -> Iterator[None]:
    """Name the position in any error, in the form that `tui2048 hint` takes."""
    try:
        with guarded(place):
            yield
    except Fault as fault:
        raise Problem(f'{fault}, at "{board}"') from None


def _with_wins_highest(values: Values, wins: Sequence[Direction]) -> Values:
    """Give every winning move one value, above all others, in the engine's own units."""
    others = {way: value for way, value in values.items() if way not in wins}
    top = max(values.values())
    if top in others.values():
        lead = top - min(values.values()) or abs(top) or 1
        top = min(top + lead, sys.float_info.max)
    return {way: top for way in values if way in wins} | others


def checked_answer(answer: object, legal: Sequence[Direction]) -> Advice:
    only = DIRECTIONS.get(answer) if isinstance(answer, str) else None
    if only is not None:
        _check_legal(only, legal)
        return Advice(only, {})
    if not isinstance(answer, Mapping):
        raise Problem(
            f"expected a number for each legal direction, or one direction, got {quote(answer)}"
        )
    return Advice.of(_checked_numbers(answer, legal), exact=isinstance(answer, Exact))


def _checked_chances(answer: object, legal: Sequence[Direction], engine: str) -> Chances:
    if not (isinstance(answer, Chances) and isinstance(answer.moves, Mapping)):
        raise Problem(f"expected Chances with a number for each direction, got {quote(answer)}")
    if not is_tile(answer.target):
        raise Problem(f"its target is {quote(answer.target)}, not a tile")
    moves = _checked_numbers(answer.moves, legal)
    for direction, chance in moves.items():
        if not 0 <= chance <= 1:
            raise Problem(f"its chance for {direction} is {chance}, not from 0 to 1")
    return Chances(answer.target, moves, clean(answer.player, MAX_PLAYER_LENGTH).strip() or engine)


def _checked_numbers(answer: Mapping[Direction, float], legal: Sequence[Direction]) -> Values:
    for key in answer:
        _check_legal(key, legal)
    values = {}
    for direction in legal:
        if direction not in answer:
            raise Problem(f"it gave no value for {direction}")
        value = answer[direction]
        if not (hasattr(value, "__float__") and isfinite(value)):
            raise Problem(f"its value for {direction} is {quote(value)}, not a finite number")
        values[direction] = float(value)
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def _check_legal(named: object, legal: Sequence[Direction]) -> None:
    if named not in legal:
        raise Problem(f"it named {quote(str(named))}, which is not a legal move")
