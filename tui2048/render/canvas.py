"""A grid of character cells to draw on. Text put here is only ever text: there is no markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, Protocol

from rich.cells import cell_len, set_cell_size, split_graphemes

from tui2048.core.text import clean
from tui2048.render.geometry import Area, Size
from tui2048.render.look import Look
from tui2048.theme.colour import DEFAULT, Colour


class Ink(NamedTuple):
    colour: Colour = DEFAULT
    background: Colour = DEFAULT
    bold: bool = False
    dim: bool = False
    underline: bool = False
    reverse: bool = False


Cell = tuple[str, Ink]


class Picture(Protocol):
    """An immutable description of what to draw, so that equal ones need not be drawn again."""

    def paint(self, canvas: Canvas) -> None: ...


def split_cells(text: str) -> list[str]:
    """One string for each column. The second column of a wide character is empty."""
    if text.isascii() or all(" " <= c < "\x7f" or "─" <= c <= "◼" for c in text):
        return list(text)
    graphemes = split_graphemes(text)[0]
    return [cell for start, end, width in graphemes for cell in (text[start:end], "")[:width]]


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def pad(text: str, width: int) -> str:
    """Exactly `width` columns of `text`."""
    return set_cell_size(shorten(text, width), width)


def runs(cells: Iterable[Cell]) -> Iterator[tuple[str, Ink]]:
    """Join the neighbours that have the same ink."""
    for ink, run in groupby(cells, itemgetter(1)):
        yield "".join([cell[0] for cell in run]), ink


class Canvas:
    def __init__(self, size: Size, look: Look, background: Colour) -> None:
        self.width, self.height = size
        self.area = Area(0, 0, *size)
        self.look, self.palette = look, look.palette
        self.rows = [[_blank(background)] * self.width for _ in range(self.height)]

    @classmethod
    def of(cls, picture: Picture, size: Size, look: Look) -> Canvas:
        canvas = cls(size, look, look.palette.page)
        picture.paint(canvas)
        return canvas

    def fill(self, area: Area, colour: Colour, *, inset: bool = False) -> None:
        """Fill with spaces. With `inset`, half of the top and of the bottom row is left out."""
        halves = Area(area.x, 2 * area.y, area.width, 2 * area.height)
        self.fill_halves(halves.grown(0, -inset), colour)

    def fill_halves(self, area: Area, colour: Colour) -> None:
        """Fill an area whose `y` and `height` count half rows.

        Where there are no half blocks, each cell takes the colour of its upper half.
        """
        left, right = max(0, area.x), min(self.width, area.right)
        for y in range(max(0, area.y // 2), min(self.height, (area.bottom + 1) // 2)):
            row, upper, lower = self.rows[y], 2 * y >= area.y, 2 * y + 1 < area.bottom
            if upper and (lower or not self.look.has_blocks):
                row[left:right] = [_blank(colour)] * (right - left)
            elif self.look.has_blocks:
                row[left:right] = [_with_half(cell, colour, upper) for cell in row[left:right]]

    def write(
        self,
        x: int,
        y: int,
        text: str,
        colour: Colour | None = None,
        background: Colour | None = None,
        *,
        bold: bool = False,
    ) -> None:
        """With no colours, the text takes the background under it, and is readable on that."""
        if not 0 <= y < self.height:
            return
        row, cells = self.rows[y], split_cells(clean(text))
        for at, character in enumerate(cells, x):
            if 0 <= at < self.width:
                under = background or row[at][1].background
                cut = at == self.width - 1 and cells[at - x + 1 : at - x + 2] == [""]
                if character == " " or cut:
                    row[at] = _blank(under)
                else:
                    row[at] = character, _ink(colour or self.palette.on(under), under, bold)

    def centre(
        self, area: Area, text: str, colour: Colour | None = None, *, bold: bool = False
    ) -> None:
        """Write one line in the middle of `area`."""
        x = area.x + max(0, area.width - cell_len(text)) // 2
        self.write(x, area.y + area.height // 2, text, colour, bold=bold)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        width = min(other.width, self.width - x)
        if x >= 0 and y >= 0 and width > 0:
            for row, pasted in zip(self.rows[y:], other.rows, strict=False):
                row[x : x + width] = pasted[:width]


_ink = cache(Ink)
"""Cells compare much faster when equal inks are the same object."""


@cache
def _blank(colour: Colour) -> Cell:
    return " ", Ink(background=colour)


@cache
def _with_half(cell: Cell, colour: Colour, is_upper: bool) -> Cell:
    character, ink = cell
    upper = colour if is_upper else ink.colour if character == "▀" else ink.background
    lower = colour if not is_upper else ink.colour if character == "▄" else ink.background
    if upper == lower:
        return _blank(upper)
    # Many fonts' upper block stops short of the cell's top and leaves a line. It is needed only
    # over the default background, which cannot be used as a foreground.
    return ("▀", Ink(upper, lower)) if lower == DEFAULT else ("▄", Ink(lower, upper))
