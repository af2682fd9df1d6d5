"""The positions that a game has reached. It holds the tiles that were shown, and not the seed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from tui2048.core.board import Direction, Tile
from tui2048.core.events import Chooser, Moved
from tui2048.core.rules import Position

_DIRECTIONS = tuple(Direction)
_BY_ENGINE = 1 << 11


@dataclass
class Tree:
    """Positions are numbered as they were reached, from 0. Nothing in it is ever changed or
    removed, so another thread may read the part that it knows to be there."""

    goal: int
    parents: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    """The move, its chooser and the new tile that led to each position, packed into a number."""
    kept: dict[int, Position] = field(default_factory=dict)
    """Some positions, whole. The others are replayed from these."""
    jumps: list[tuple[int, int]] = field(default_factory=list)
    """Where each jump began and ended."""

    def add_line(self, parent: int, moves: Iterable[Moved], kept: Mapping[int, Position]) -> None:
        first = len(self.steps)
        self.steps += [_pack(move.direction, move.tile, move.by) for move in moves]
        self.parents += [parent, *range(first, len(self.steps) - 1)]
        self.kept |= kept

    def parent(self, number: int) -> int | None:
        return self.parents[number] if number else None

    def children(self, number: int) -> list[int]:
        found = [number]
        with suppress(ValueError):
            while True:
                found.append(self.parents.index(number, found[-1] + 1))
        return found[1:]

    def step(self, number: int) -> tuple[Direction, Tile]:
        return _unpack(self.steps[number])

    def chooser(self, number: int) -> Chooser:
        return "engine" if self.steps[number] & _BY_ENGINE else "player"

    def position(self, number: int) -> Position:
        steps = []
        while number not in self.kept:
            steps.append(self.steps[number])
            number = self.parents[number]
        position = self.kept[number]
        for direction, tile in map(_unpack, reversed(steps)):
            position = position.after(position.board.slide(direction), tile, self.goal)
        return position

    def part(self, positions: slice, jumps: slice) -> "Tree":
        """What `extend` needs, to bring a copy up to date."""
        numbers = range(len(self.parents))[positions]
        kept = {number: self.kept[number] for number in numbers if number in self.kept}
        return Tree(
            self.goal, self.parents[positions], self.steps[positions], kept, self.jumps[jumps]
        )

    def extend(self, part: "Tree") -> None:
        self.parents += part.parents
        self.steps += part.steps
        self.kept |= part.kept
        self.jumps += part.jumps


@cache
def _pack(direction: Direction, tile: Tile, by: Chooser) -> int:
    step = tile.row << 7 | tile.col << 3 | (tile.value == 4) << 2 | _DIRECTIONS.index(direction)
    return step if by == "player" else step | _BY_ENGINE


@cache
def _unpack(step: int) -> tuple[Direction, Tile]:
    return _DIRECTIONS[step & 3], Tile(step >> 7 & 15, step >> 3 & 15, 4 if step & 4 else 2)
