"""What a plugin declares, and what the host hands it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter

from tui2048.core.board import Board, Direction
from tui2048.core.events import Command
from tui2048.core.text import Problem, check_name, quote
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC, Variant


@dataclass(frozen=True)
class Budget:
    """How long an engine may think, counted from now, and the rules that it plays by."""

    ms: float
    variant: Variant = CLASSIC
    started: float = field(default_factory=perf_counter, init=False)

    @property
    def deadline(self) -> float:
        """When the time is up, on the clock of `time.perf_counter`."""
        return self.started + self.ms / 1000

    @property
    def expired(self) -> bool:
        return perf_counter() >= self.deadline


@dataclass(frozen=True)
class HintEngine:
    name: str
    evaluate: Callable[[Board, Budget], Mapping[Direction, float]]
    """Returns a number for each legal direction, higher being better."""
    description: str = ""
    supports: Callable[[Variant], bool] = lambda variant: True
    strength: float = 0
    """The strongest engine that supports a variant is its default."""
    prepare: Callable[[Variant], object] = lambda variant: None
    """Slow set-up, run once before the first `evaluate` and outside its budget."""
    explain: Callable[[Board, Direction], str] | None = None
    """One line on why the best direction is best."""

    def __post_init__(self) -> None:
        check_name(self.name, "engine")
        _check_callable(evaluate=self.evaluate, supports=self.supports, prepare=self.prepare)
        if self.explain is not None:
            _check_callable(explain=self.explain)
        if not isinstance(self.strength, int | float):
            raise Problem(f"strength: expected a number, got {quote(self.strength)}")


class GameView:
    """A game as an action sees it: read-only, and without its seed.

    Positions are numbered in the order that they were reached, from 0 for the opening.
    """

    def __init__(self, timeline: Timeline) -> None:
        state = timeline.state
        self._timeline = timeline
        self.variant = state.started.variant
        self.board, self.score, self.moves, self.won = state.position
        self.over = state.over
        self.assisted = state.assisted
        self.position = state.number

    def parent(self, position: int) -> int | None:
        """The position one move before `position`, or None for the opening."""
        return self._timeline.parent(position)

    def children(self, position: int) -> list[int]:
        """The positions that were reached from `position` in one move, oldest first."""
        return self._timeline.children(position)

    def board_at(self, position: int) -> Board:
        return self._timeline.position(position).board


@dataclass(frozen=True)
class Action:
    """Something the player can do: a key, a button, a help line and a word in plain mode."""

    name: str
    run: Callable[[GameView], Command | str | None]
    """Returns a command for the host to validate and play, a line to show, or None."""
    keys: Sequence[str] = ()
    label: str = ""
    help: str = ""

    def __post_init__(self) -> None:
        check_name(self.name, "action")
        _check_callable(run=self.run)
        object.__setattr__(self, "keys", (self.keys,) if isinstance(self.keys, str) else self.keys)


def _check_callable(**fields: object) -> None:
    for name, value in fields.items():
        if not callable(value):
            raise Problem(f"{name}: expected a function, got {quote(value)}")
