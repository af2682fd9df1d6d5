"""Tiles to choose from, on the analysis board."""

from collections.abc import Iterator
from typing import NamedTuple

from tui2048.render.canvas import Canvas
from tui2048.render.geometry import Area, Size
from tui2048.render.numerals import abbreviate


class TrayPicture(NamedTuple):
    """Each of its keys is a tile, 0 for an empty cell, or a word."""

    keys: tuple[int | str, ...]
    columns: int
    chosen: int | None = None

    def key_at(self, x: int, y: int, size: Size) -> int | str | None:
        return next((key for key, area in self._places(size) if area.holds(x, y)), None)

    def paint(self, canvas: Canvas) -> None:
        palette = canvas.palette
        for key, area in self._places(canvas.area.size):
            if isinstance(key, str):
                label, colour, ink = key, palette.button, None
            elif key:
                label, (colour, ink) = abbreviate(key, area.width - 1), palette.tile(key)
            else:
                label, colour, ink = "empty", palette.panel, None
            canvas.fill(area, colour, inset=area.height > 1)
            canvas.centre(area, f"► {label} ◄" if key == self.chosen else label, ink, bold=True)

    def _places(self, size: Size) -> Iterator[tuple[int | str, Area]]:
        rows, pitch = len(self.keys) // self.columns, (size.width + 1) // self.columns
        height = 3 if size.height >= 3 * rows else 1
        left, top = (size.width + 1 - pitch * self.columns) // 2, (size.height - height * rows) // 2
        for index, key in enumerate(self.keys):
            row, col = divmod(index, self.columns)
            yield key, Area(left + col * pitch, top + row * height, pitch - 1, height)
