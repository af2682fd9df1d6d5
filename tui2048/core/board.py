"""Boards, and how their tiles slide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from tui2048.core.text import Problem, quote

MIN_SIDE, MAX_SIDE = 2, 16
MAX_TILE_DIGITS = 200

Cell = tuple[int, int]
"""A row and a column, counted from the top left."""

_Values = tuple[int, ...]


class Direction(StrEnum):
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"


DIRECTIONS = {direction.value: direction for direction in Direction}


class Tile(NamedTuple):
    row: int
    col: int
    value: int


class TilePath(NamedTuple):
    """Where one tile went. Both tiles of a merging pair have `merged` set and the same `end`."""

    value: int
    start: Cell
    end: Cell
    merged: bool


def is_tile(value: object) -> bool:
    return type(value) is int and value > 1 and value.bit_count() == 1


def check_shape(rows: object, cols: object) -> None:
    if not all(type(side) is int and MIN_SIDE <= side <= MAX_SIDE for side in (rows, cols)):
        raise Problem(
            f"a board has {MIN_SIDE} to {MAX_SIDE} rows and columns, "
            f"not {quote(rows)}x{quote(cols)}"
        )


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """An immutable rectangle of tiles. `cells` runs row by row, with 0 for an empty cell."""

    rows: int
    cols: int
    cells: tuple[int, ...]

    def __post_init__(self) -> None:
        check_shape(self.rows, self.cols)
        object.__setattr__(self, "cells", tuple(self.cells))
        if len(self.cells) != self.rows * self.cols:
            raise Problem(f"a {self.rows}x{self.cols} board cannot have {len(self.cells)} cells")
        for value in self.cells:
            if value != 0 and not is_tile(value):
                raise Problem(f"{quote(value)} is not a tile: expected 0, 2, 4, 8, 16 and so on")

    @classmethod
    def empty(cls, rows: int, cols: int) -> Board:
        check_shape(rows, cols)
        return cls(rows, cols, (0,) * (rows * cols))

    @classmethod
    def parse(cls, position: str) -> Board:
        """Read rows of numbers joined by `/`, such as `2 2 0/0 4 0/0 0 8`."""
        rows = [row.split() for row in position.strip().removesuffix("/").split("/")]
        if len(rows) == 1:
            raise Problem("a position is two or more rows joined by '/', such as '2 0/0 4'")
        for number, row in enumerate(rows, 1):
            for word in row:
                if not (word.isascii() and word.isdigit()):
                    raise Problem(f"{quote(word)} in row {number} is not 0 or a tile")
                if len(word) > MAX_TILE_DIGITS:
                    raise Problem(f"a tile in row {number} has over {MAX_TILE_DIGITS} digits")
            if len(row) != len(rows[0]):
                raise Problem(f"row {number} has {len(row)} cells but row 1 has {len(rows[0])}")
        return cls(len(rows), len(rows[0]), tuple(int(word) for row in rows for word in row))

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.grid)

    def __repr__(self) -> str:
        return f"Board.parse('{self}')"

    def __getitem__(self, cell: Cell) -> int:
        return self.grid[cell[0]][cell[1]]

    @property
    def grid(self) -> tuple[tuple[int, ...], ...]:
        """The cells as rows."""
        return tuple(self.cells[at : at + self.cols] for at in range(0, len(self.cells), self.cols))

    @property
    def top_tile(self) -> int:
        return max(self.cells)

    @property
    def empty_cells(self) -> list[Cell]:
        return [divmod(at, self.cols) for at, value in enumerate(self.cells) if not value]

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        """The directions that change the board."""
        return tuple(direction for direction in Direction if self.slide(direction).moved)

    @property
    def stuck(self) -> bool:
        return not (0 in self.cells and any(self.cells)) and not self.legal_moves

    def slide(self, direction: Direction) -> Slide:
        """Slide and merge the tiles. No new tile is added."""
        cells, merges = slider(self.rows, self.cols, direction)(self.cells)
        return Slide(self, direction, self._holding(cells), merges)

    def place(self, tile: Tile) -> Board:
        """Return the board with `tile` in an empty cell."""
        row, col, value = tile
        at = row * self.cols + col
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        if not (inside and is_tile(value)) or self.cells[at]:
            raise Problem(f"cannot place {quote(tile)}: expected a tile and an empty cell")
        return self._holding((*self.cells[:at], value, *self.cells[at + 1 :]))

    def _holding(self, cells: _Values) -> Board:
        """A board of this shape, unchecked: checking would double the cost of a move."""
        board = object.__new__(Board)
        object.__setattr__(board, "rows", self.rows)
        object.__setattr__(board, "cols", self.cols)
        object.__setattr__(board, "cells", cells)
        return board


class Slide(NamedTuple):
    """What sliding `before` did. `merges` holds each tile that a merge made."""

    before: Board
    direction: Direction
    board: Board
    merges: tuple[int, ...]

    @property
    def points(self) -> int:
        return sum(self.merges)

    @property
    def moved(self) -> bool:
        return self.board.cells != self.before.cells

    @property
    def paths(self) -> list[TilePath]:
        """The path of every tile, also of those that stayed."""
        before, paths = self.before, []
        lanes = _lanes(before.rows, before.cols, self.direction)
        for cells, read in zip(lanes.cells, lanes.readers, strict=True):
            values = read(before.cells)
            after, _, ends = _slide_lane(values)
            starts = (at for at, value in enumerate(values) if value)
            paths += [
                TilePath(values[start], cells[start], cells[end], after[end] != values[start])
                for start, end in zip(starts, ends, strict=True)
            ]
        return paths


class Motion(NamedTuple):
    """A whole move, as it is seen."""

    slide: Slide
    new_tile: Tile


@cache
def slider(
    rows: int, cols: int, direction: Direction
) -> Callable[[_Values], tuple[_Values, _Values]]:
    """A function from a board's cells to those after a slide, and the tiles that merges made."""
    _, readers, to_rows = _lanes(rows, cols, direction)

    def slide(cells: _Values) -> tuple[_Values, _Values]:
        slid: _Values = ()
        merges: _Values = ()
        for read in readers:
            values, sums, _ = _slide_lane(read(cells))
            slid += values
            merges += sums
        return to_rows(slid), merges

    return slide


@lru_cache(maxsize=1 << 13)
def _slide_lane(values: _Values) -> tuple[_Values, _Values, _Values]:
    """Slide one lane toward its start. Return the lane, the sums made and where each tile ends."""
    lane: list[int] = []
    sums: list[int] = []
    ends: list[int] = []
    unmerged = 0
    for value in filter(None, values):
        if value == unmerged:
            lane[-1] += value
            sums.append(lane[-1])
            unmerged = 0
        else:
            lane.append(value)
            unmerged = value
        ends.append(len(lane) - 1)
    return (*lane, *[0] * (len(values) - len(lane))), tuple(sums), tuple(ends)


class _Lanes(NamedTuple):
    """The rows or columns of a board, each starting at the wall that its tiles slide to."""

    cells: list[list[Cell]]
    readers: list[Callable[[Sequence[int]], _Values]]
    to_rows: Callable[[Sequence[int]], _Values]


@cache
def _lanes(rows: int, cols: int, direction: Direction) -> _Lanes:
    direction = Direction(direction)
    if direction in (Direction.LEFT, Direction.RIGHT):
        lanes = [[(row, col) for col in range(cols)] for row in range(rows)]
    else:
        lanes = [[(row, col) for row in range(rows)] for col in range(cols)]
    if direction in (Direction.RIGHT, Direction.DOWN):
        lanes = [lane[::-1] for lane in lanes]
    indexes = [[row * cols + col for row, col in lane] for lane in lanes]
    order = [at for lane in indexes for at in lane]
    inverse = sorted(range(len(order)), key=order.__getitem__)
    return _Lanes(lanes, [itemgetter(*lane) for lane in indexes], itemgetter(*inverse))
