"""Sizes and rectangles of cells. Importing Textual's would cost half of importing all Textual."""

from __future__ import annotations

from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int


class Area(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def row(self, index: int) -> Area:
        return Area(self.x, self.y + index, self.width, 1)

    def grown(self, across: int, down: int) -> Area:
        return Area(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)
