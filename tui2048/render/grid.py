"""How large a board's tiles can be in a given space. Heights here count half rows."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from tui2048.render.geometry import Area, Size

_SIX_DIGITS = 6
_LARGE_DIGITS = 9
"""The least height of a tile whose number is drawn large."""


class Grid(NamedTuple):
    rows: int
    cols: int
    tile: Size
    gap: Size
    frame: Size
    drop: int = 0
    """1 if the board starts half a row down, which puts each number in the middle of its tile."""

    @property
    def board(self) -> Area:
        last = self.tile_at(self.rows - 1, self.cols - 1)
        height = last.bottom + self.frame.height - self.drop
        return Area(0, self.drop, last.right + self.frame.width, height)

    @property
    def size(self) -> Size:
        """In whole cells."""
        board = self.board
        return Size(board.width, (board.bottom + 1) // 2)

    @property
    def large_digits(self) -> bool:
        return self.tile.height >= _LARGE_DIGITS

    @property
    def clarity(self) -> tuple[int, ...]:
        """How easy it is to read, by what matters most first. Beyond this, size is a luxury."""
        framed = min(*self.frame, 1)
        height = min(self.tile.height, 6)
        return framed, min(self.tile.width, _SIX_DIGITS), height, self.gap.height > 0

    def tile_at(self, row: float, col: float) -> Area:
        """Where a tile is, perhaps on its way between two cells. It moves by whole rows."""
        pitch = (self.tile.height + self.gap.height) // 2
        return Area(
            self.frame.width + round(col * (self.tile.width + self.gap.width)),
            self.drop + self.frame.height + 2 * round(row * pitch),
            *self.tile,
        )

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        """The row and column of the tile that is nearest to a character cell."""
        first = self.tile_at(0, 0)
        col = (2 * (x - first.x) + self.gap.width) // (2 * (self.tile.width + self.gap.width))
        row = (2 * y + 1 - first.y + self.gap.height // 2) // (self.tile.height + self.gap.height)
        return max(0, min(row, self.rows - 1)), max(0, min(col, self.cols - 1))


@lru_cache(maxsize=1024)
def fit_grid(rows: int, cols: int, space: Size) -> Grid | None:
    """The best grid that fits in so many cells."""
    for grid, (width, height) in _grids(rows, cols):
        if width <= space.width and height <= space.height:
            return grid
    return None


def least_space(rows: int, cols: int) -> Size:
    return _grids(rows, cols)[-1][1]


@cache
def _grids(rows: int, cols: int) -> list[tuple[Grid, Size]]:
    grids = (
        Grid(rows, cols, Size(*tile), Size(*gap), Size(*frame), drop)
        for tile, gap, frame, drop in _styles()
    )
    return [(grid, grid.size) for grid in grids]


def _styles() -> Iterator[tuple[tuple[int, int], tuple[int, int], tuple[int, int], int]]:
    """Tile, gap, frame and drop, the best first. A column is about as wide as a half row."""
    for height in range(28, 12, -2):
        yield (height + 3, height), (2, 2), (2, 2), 0
    # These are a little wider than square where there is room, so that 2048 can be bold.
    for tile in ((17, 13), (15, 13), (15, 11), (13, 11), (11, 11), (13, 9), (11, 9)):
        yield tile, (1, 1), (1, 1), 0
    yield (9, 8), (2, 2), (2, 2), 1
    yield (9, 8), (2, 2), (1, 1), 0
    yield (7, 6), (2, 2), (2, 2), 0
    for width in (_SIX_DIGITS, 5, 4, 3):
        if width > 3:
            yield (width, 4), (2, 2), (2, 2), 1
            yield (width, 4), (2, 2), (1, 1), 0
            yield (width, 4), (1, 2), (1, 1), 0
        yield (width, 2), (1, 2), (1, 2), 0
        yield (width, 2), (1, 0), (1, 1), 1
    for width in (4, 3):
        yield (width, 2), (1, 0), (1, 0), 0
