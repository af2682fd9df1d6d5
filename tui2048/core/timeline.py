"""Every position that a game has reached, as a tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from tui2048.core.board import Board, Direction
from tui2048.core.events import Moved, Played, Started
from tui2048.core.rules import Position, State, advance, begin, evolve
from tui2048.core.streak import follow

_KEEP_EVERY = 16
"""One position in this many is kept whole; the others are replayed from it on demand.

That holds a long game in little memory, and recalls any position of it in constant time.
"""

_INITIALS = {direction: direction[0] for direction in Direction}
_BY_INITIAL = {direction[0]: direction for direction in Direction}


class Timeline:
    """A fold over one game's events. Positions are numbered as they were reached, from 0."""

    def __init__(self, started: Started) -> None:
        self.state = begin(started)
        self._parents = [-1]
        self._initials = [" "]
        self._kept = {0: self.state.position}

    def apply(self, event: Played) -> None:
        before = self.state
        self.state = after = evolve(before, event, self.position)
        if isinstance(event, Moved):
            self._parents.append(before.number)
            self._initials.append(event.direction[0])
            if after.position.moves % _KEEP_EVERY == 0:
                self._kept[after.number] = after.position

    def apply_streak(self, events: Sequence[Moved], time_of: Callable[[int], float]) -> int:
        """Apply the plain moves that `events` begins with, and return how many there were.

        Their own times are ignored: `time_of` gives the time of the event with a given index.
        """
        before = self.state
        length, after, kept = follow(before, events, _KEEP_EVERY)
        if length:
            self.state = after._replace(updated=time_of(length - 1))
            self._parents += [before.number, *range(before.reached, after.number)]
            self._initials += [_INITIALS[event.direction] for event in events[:length]]
            self._kept |= kept
        return length

    def parent(self, number: int) -> int | None:
        """The position that `number` was reached from."""
        return self._parents[number] if number else None

    def children(self, number: int) -> list[int]:
        """The positions reached from `number` in one move, oldest first."""
        found = [number]
        with suppress(ValueError):
            while True:
                found.append(self._parents.index(number, found[-1] + 1))
        return found[1:]

    def direction(self, number: int) -> Direction:
        """The move that led to position `number`."""
        return _BY_INITIAL[self._initials[number]]

    def position(self, number: int) -> Position:
        directions = []
        while number not in self._kept:
            directions.append(self.direction(number))
            number = self._parents[number]
        position = self._kept[number]
        for direction in reversed(directions):
            position, _ = advance(self.state.started, position, direction)
        return position

    def line(self) -> list[int]:
        """The positions from the opening to the current one, without those that were undone."""
        numbers = [self.state.number]
        while numbers[-1]:
            numbers.append(self._parents[numbers[-1]])
        return numbers[::-1]

    def moves(self) -> Iterator[tuple[Position, Direction]]:
        """Each move of `line`, with the position that it was played from."""
        position = self._kept[0]
        for number in self.line()[1:]:
            direction = self.direction(number)
            yield position, direction
            position, _ = advance(self.state.started, position, direction)

    def snapshot(self) -> dict[str, Any]:
        """The fold so far as plain data, from which `restore` carries on without the events."""
        return {
            "state": self.state[2:],
            "parents": self._parents,
            "initials": "".join(self._initials),
            "kept": [(number, kept.board.cells, *kept[1:]) for number, kept in self._kept.items()],
        }

    @classmethod
    def restore(cls, started: Started, snapshot: dict[str, Any]) -> Timeline:
        timeline = cls(started)
        rows, cols = started.board.rows, started.board.cols
        timeline._parents = list(snapshot["parents"])
        timeline._initials = list(snapshot["initials"])
        timeline._kept = {
            number: Position(Board(rows, cols, cells), *rest)
            for number, cells, *rest in snapshot["kept"]
        }
        number = snapshot["state"][0]
        timeline.state = State(started, timeline.position(number), *snapshot["state"])
        return timeline
