"""A game so far: its state, every position that it has reached, and its time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tui2048.core.board import Board, Direction, Motion
from tui2048.core.events import Command, Jumped, Move, Moved, Played, Started
from tui2048.core.retrace import Retracer
from tui2048.core.rules import Position, State, begin, decide, evolve
from tui2048.core.streak import follow
from tui2048.core.tree import Tree

_KEEP_EVERY = 16
"""One position in this many is kept whole; the others are replayed from it on demand.

That holds a long game in little memory, and recalls any position of it in constant time.
"""

BREAK_SECONDS = 300
"""A longer wait between two events is a break from the game, and not time spent playing it."""


def time_in_play(earlier: float, later: float) -> float:
    return later - earlier if 0 < later - earlier <= BREAK_SECONDS else 0


class Timeline:
    """A fold over one game's events. Positions are numbered as they were reached, from 0."""

    def __init__(self, started: Started) -> None:
        self.state = begin(started)
        self.tree = Tree(started.variant.goal, [-1], [0], {0: self.state.position})
        self.elapsed = 0.0
        """The seconds of play, up to the last event."""
        self._retracer = Retracer()

    def decide(self, command: Command, time: float) -> Played:
        """The event that `command` causes. A move that was undone brings the same tile again."""
        if self.state.started.given and isinstance(command, Move) and command.tile is None:
            tile = self._retracer.tile(self.tree, self.state.number, command.direction)
            command = replace(command, tile=tile)
        return decide(self.state, command, time)

    def apply(self, event: Played) -> None:
        before = self.state
        self.state = after = evolve(before, event, self.position)
        self.elapsed += time_in_play(before.updated, event.time)
        if isinstance(event, Moved):
            keep = after.position.moves % _KEEP_EVERY == 0
            self.tree.add_line(
                before.number, [event], {after.number: after.position} if keep else {}
            )
        elif isinstance(event, Jumped):
            self.tree.jumps.append((before.number, event.to))

    def apply_streak(self, events: Sequence[Moved], times: Sequence[float]) -> int:
        """Apply the plain moves that `events` begins with, and return how many there were.

        Their own times are ignored in favour of `times`.
        """
        before = self.state
        length, after, kept = follow(before, events, _KEEP_EVERY)
        if length:
            self.state = after._replace(updated=times[length - 1])
            self.tree.add_line(before.number, events[:length], kept)
            for seconds in map(time_in_play, [before.updated, *times], times[:length]):
                self.elapsed += seconds
        return length

    def direction(self, number: int) -> Direction:
        """The move that led to position `number`."""
        return self.tree.step(number)[0]

    def motion(self, number: int) -> Motion:
        """The slide and the new tile that led to position `number`, wherever the tile came from."""
        direction, tile = self.tree.step(number)
        return Motion(self.position(self.tree.parents[number]).board.slide(direction), tile)

    def position(self, number: int) -> Position:
        return self.tree.position(number)

    def line(self) -> list[int]:
        """The positions from the opening to the current one, without those that were undone."""
        numbers = [self.state.number]
        while numbers[-1]:
            numbers.append(self.tree.parents[numbers[-1]])
        return numbers[::-1]

    def moves(self) -> Iterator[tuple[Position, Direction]]:
        """Each move of `line`, with the position that it was played from."""
        position = self.position(0)
        for number in self.line()[1:]:
            direction, tile = self.tree.step(number)
            yield position, direction
            position = position.after(position.board.slide(direction), tile, self.tree.goal)

    def snapshot(self) -> dict[str, Any]:
        """The fold so far as plain data, from which `restore` carries on without the events."""
        tree = self.tree
        return {
            "state": self.state[2:],
            "elapsed": self.elapsed,
            "parents": tree.parents,
            "steps": tree.steps,
            "kept": [(number, kept.board.cells, *kept[1:]) for number, kept in tree.kept.items()],
            "jumps": tree.jumps,
        }

    @classmethod
    def restore(cls, started: Started, snapshot: dict[str, Any]) -> Timeline:
        timeline = cls(started)
        rows, cols = started.board.rows, started.board.cols
        timeline.elapsed = snapshot["elapsed"]
        timeline.tree = Tree(
            started.variant.goal,
            list(snapshot["parents"]),
            list(snapshot["steps"]),
            {
                number: Position(Board(rows, cols, cells), *rest)
                for number, cells, *rest in snapshot["kept"]
            },
            [(start, end) for start, end in snapshot["jumps"]],
        )
        number = snapshot["state"][0]
        timeline.state = State(started, timeline.position(number), *snapshot["state"])
        return timeline
