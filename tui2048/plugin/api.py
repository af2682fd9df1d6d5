"""What a plugin declares, and what the host hands it."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import BinaryIO

from tui2048.core.board import Board, Direction
from tui2048.core.events import Command
from tui2048.core.text import Problem, check_name, quote
from tui2048.core.variant import CLASSIC, Variant
from tui2048.plugin.view import Event, GameView

MIN_EVERY = 0.1


@dataclass(frozen=True)
class Budget:
    """How long an engine may think, counted from now, and the rules that it plays by."""

    ms: float
    variant: Variant = CLASSIC
    counted: bool = False
    """Asks for about `ms` of work by a count and not by the clock, so that the answer repeats."""
    started: float = field(default_factory=perf_counter, init=False)

    @property
    def deadline(self) -> float:
        """When the time is up, on the clock of `time.perf_counter`."""
        return self.started + self.ms / 1000

    @property
    def expired(self) -> bool:
        return perf_counter() >= self.deadline


@dataclass(frozen=True)
class Chances:
    """How likely each move is to lead to a tile."""

    target: int
    moves: Mapping[Direction, float]
    """For each legal direction, the chance from 0 to 1 that `player` goes on to make `target`."""
    player: str = ""
    """Whose chances they are, to follow the word "for". The default is the engine's name."""


class Exact(dict[Direction, float]):
    """An answer whose numbers are the true mean points from each move on, with perfect play."""


@dataclass(frozen=True)
class Table:
    """A file that an engine must have built, once, before it can play a variant."""

    name: str
    """The file's name. Variants that can share a table give the same."""
    seconds: float
    megabytes: float
    write: Callable[[BinaryIO], Generator[float, None, str | None]]
    """Fills an empty file, yields the share that is done, and may return a summary."""
    read: Callable[[Path], object]
    """Is given the finished file, before `prepare`."""

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and re.fullmatch(r"\w[\w.-]{0,99}", self.name)):
            raise Problem(f"table name: expected a plain file name, got {quote(self.name)}")
        for name in ("seconds", "megabytes"):
            if not (isinstance(cost := getattr(self, name), int | float) and 0 <= cost < 1e9):
                raise Problem(f"{name}: expected a number from 0 up, got {quote(cost)}")
        _check_callable(write=self.write, read=self.read)


@dataclass(frozen=True)
class HintEngine:
    name: str
    evaluate: Callable[[Board, Budget], Mapping[Direction, float] | Direction]
    """Returns a number for each legal direction, higher being better, or only the best."""
    description: str = ""
    supports: Callable[[Variant], bool] = lambda variant: True
    strength: float = 0
    """The strongest engine that supports a variant is its default."""
    prepare: Callable[[Variant], object] = lambda variant: None
    """Slow set-up, run once before the first `evaluate` and outside its budget."""
    explain: Callable[[Board, Direction], str] | None = None
    """One line on why the best direction is best."""
    chances: Callable[[Board, Budget], Chances | None] | None = None
    """Returns None for a position whose chances it does not know."""
    warm_up: Callable[[], object] | None = None
    """Run once after an install or an upgrade, to fill a cache such as a compiler's."""
    table: Callable[[Variant], Table | None] | None = None
    """What it needs built for a variant that it supports, if anything."""

    def __post_init__(self) -> None:
        check_name(self.name, "engine")
        _check_callable(evaluate=self.evaluate, supports=self.supports, prepare=self.prepare)
        for name in ("explain", "chances", "warm_up", "table"):
            if (function := getattr(self, name)) is not None:
                _check_callable(**{name: function})
        if not isinstance(self.strength, int | float):
            raise Problem(f"strength: expected a number, got {quote(self.strength)}")


@dataclass(frozen=True)
class Action:
    """Something the player can do: a key, a button, a help line and a word in plain mode."""

    name: str
    run: Callable[[GameView], Command | str | tuple[Command, str] | None]
    """Returns a command for the host to validate and play, a line to show, both, or None."""
    keys: Sequence[str] = ()
    label: str = ""
    help: str = ""
    replaces: bool = False
    """Whether it takes over a bundled plugin's action of this name."""

    def __post_init__(self) -> None:
        check_name(self.name, "action")
        _check_callable(run=self.run)
        object.__setattr__(self, "keys", (self.keys,) if isinstance(self.keys, str) else self.keys)


@dataclass(frozen=True)
class Panel:
    """A few words that stay on the game screen."""

    name: str
    show: Callable[[GameView], str | None]
    """Returns its text. It is asked whenever the game changes."""
    every: float | None = None
    """The seconds after which it is asked again, if the game has not changed."""

    def __post_init__(self) -> None:
        check_name(self.name, "panel")
        _check_callable(show=self.show)
        every = self.every
        if not (every is None or (isinstance(every, int | float) and MIN_EVERY <= every <= 86400)):
            raise Problem(f"every: expected {MIN_EVERY} to 86400 seconds, got {quote(every)}")


@dataclass(frozen=True)
class Observer:
    name: str
    on_event: Callable[[GameView, Event], str | None]
    """Gets each event once it is saved, and the game as that left it. May return a line to show."""

    def __post_init__(self) -> None:
        check_name(self.name, "observer")
        _check_callable(on_event=self.on_event)


def _check_callable(**fields: object) -> None:
    for name, value in fields.items():
        if not callable(value):
            raise Problem(f"{name}: expected a function, got {quote(value)}")
