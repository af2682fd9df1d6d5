"""How large a board's tiles can be in a given space."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Size

_TALLEST = 14
_WIDTHS = {3: 7, 4: 9, 5: 11, 6: 14, 7: 17}
"""Near-square, as cells are twice as tall as wide. From 6 rows up, four large digits fit."""

SIX_DIGITS = 6


class Grid(NamedTuple):
    """Tiles of even height start half a row down, so that their numbers are centred."""

    rows: int
    cols: int
    tile_width: int
    tile_height: int
    gap: Offset
    margin: Offset

    @property
    def inset(self) -> bool:
        return self.tile_height % 2 == 0

    @property
    def tile(self) -> Size:
        """The cells that a tile touches."""
        return Size(self.tile_width, self.tile_height + self.inset)

    @property
    def size(self) -> Size:
        return Size(*(self.corner(self.rows, self.cols) - self.gap + self.margin))

    @property
    def comfort(self) -> tuple[int, int, int]:
        """Higher is better: room for the numbers comes first, and then size."""
        return min(self.tile_width, SIX_DIGITS), self.tile_height, self.gap.y

    def corner(self, row: float, col: float) -> Offset:
        """The top left of a tile, which may be between cells."""
        return Offset(
            self.margin.x + round(col * (self.tile_width + self.gap.x)),
            self.margin.y + round(row * (self.tile_height + self.inset + self.gap.y)),
        )


@lru_cache(maxsize=32)
def fit_grid(rows: int, cols: int, space: Size) -> Grid | None:
    """The most comfortable grid that fits."""
    for grid in _grids(rows, cols):
        if grid.size.width <= space.width and grid.size.height <= space.height:
            return grid
    return None


def smallest_grid(rows: int, cols: int) -> Grid:
    return list(_grids(rows, cols))[-1]


def _grids(rows: int, cols: int) -> Iterator[Grid]:
    for height in range(_TALLEST, 2, -1):
        width, odd = _WIDTHS.get(height, 2 * height + 1), height % 2
        yield Grid(rows, cols, width, height, Offset(2, odd), Offset(2, 1))
        if not odd:
            yield Grid(rows, cols, width, height, Offset(2, 0), Offset(1, 0))
    for width in (SIX_DIGITS, 5, 4):
        for height, gap_y, margin_y in ((2, 0, 1), (2, 0, 0), (1, 1, 1), (1, 1, 0), (1, 0, 0)):
            gaps = ((2, 1 + margin_y), (1, 1), (1, 0))
            for gap_x, margin_x in gaps[height == 1 :]:
                yield Grid(
                    rows, cols, width, height, Offset(gap_x, gap_y), Offset(margin_x, margin_y)
                )
