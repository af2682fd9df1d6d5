"""A grid of character cells to draw on. Text put here is only ever text: there is no markup."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, get_character_cell_size, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tui2048.core.text import clean
from tui2048.render.look import Look
from tui2048.theme.colour import DEFAULT, INVERSE, Colour
from tui2048.theme.palette import Depth

_Ink = tuple[Colour, Colour, bool]
"""Foreground, background, and whether bold."""

_Cell = tuple[str, _Ink]


class Span(NamedTuple):
    """A run of text. With no colours it takes the background under it, and is readable on that."""

    text: str
    colour: Colour | None = None
    background: Colour | None = None
    bold: bool = False


Line = list[Span]


def split_cells(text: str) -> list[str]:
    """One string for each column. The second column of a wide character is empty."""
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for character in text:
        if width := get_character_cell_size(character):
            cells += [character, ""][:width]
    return cells


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def pad(text: str, width: int) -> str:
    """Exactly `width` columns of `text`."""
    return set_cell_size(shorten(text, width), width)


class Canvas:
    def __init__(self, width: int, height: int, look: Look, background: Colour) -> None:
        self.width, self.height = width, height
        self.look = look
        self.palette = look.palette
        self.rows = [[_blank(background)] * width for _ in range(height)]

    def fill(self, area: Region, colour: Colour, *, inset: bool = False) -> None:
        """Fill with spaces. With `inset`, half of the top and of the bottom row is left out."""
        left, right = max(0, area.x), min(self.width, area.right)
        for y in range(max(0, area.y), min(self.height, area.bottom)):
            row, top = self.rows[y], y == area.y
            if not (inset and (top or y == area.bottom - 1)):
                row[left:right] = [_blank(colour)] * (right - left)
            elif self.look.has_blocks:
                row[left:right] = [_half(colour, ink[1], top) for _, ink in row[left:right]]
            elif not top:
                row[left:right] = [_blank(colour)] * (right - left)

    def write(self, x: int, y: int, *spans: Span) -> None:
        if not 0 <= y < self.height:
            return
        row = self.rows[y]
        for text, colour, background, bold in spans:
            # At 16 colours many terminals show bold as a brighter colour, and so black as grey.
            bold = bold and self.palette.depth is not Depth.BASIC
            cells = split_cells(self.look.spell(clean(text)))
            for index, character in enumerate(cells):
                if 0 <= x < self.width:
                    under = background or row[x][1][1]
                    cut = x == self.width - 1 and cells[index + 1 : index + 2] == [""]
                    if character == " " or cut:
                        row[x] = _blank(under)
                    else:
                        row[x] = character, (colour or self.palette.on(under), under, bold)
                x += 1

    def centre(self, area: Region, *spans: Span) -> None:
        """Write one line in the middle of `area`."""
        width = sum(cell_len(span.text) for span in spans)
        self.write(area.x + max(0, area.width - width + 1) // 2, area.y + area.height // 2, *spans)

    def write_lines(self, x: int, y: int, lines: Iterable[Line]) -> None:
        for offset, line in enumerate(lines):
            self.write(x, y + offset, *line)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        width = min(other.width, self.width - x)
        if x >= 0 and y >= 0 and width > 0:
            for row, pasted in zip(self.rows[y:], other.rows, strict=False):
                row[x : x + width] = pasted[:width]

    def strips(self, crop: Region) -> list[Strip]:
        """A part of the canvas as Textual wants it, even one that reaches past the edge."""
        strips = []
        for y in crop.line_range:
            cells = self.rows[y][crop.x : crop.right] if y < self.height else []
            cells += [_blank(self.palette.page)] * (crop.width - len(cells))
            strips.append(_strip(tuple(cells)))
        return strips


@cache
def _blank(colour: Colour) -> _Cell:
    return " ", (DEFAULT, colour, False)


def _half(colour: Colour, under: Colour, lower: bool) -> _Cell:
    if colour == under:
        return _blank(colour)
    if colour == DEFAULT:  # As a foreground, that would be the colour of text.
        colour, under, lower = under, colour, not lower
    return "▄" if lower else "▀", (colour, under, False)


@cache
def _style(ink: _Ink) -> Style:
    colour, background, bold = ink
    if INVERSE in ink:
        return Style(reverse=background == INVERSE, bold=bold)
    return Style(color=colour, bgcolor=background, bold=bold)


@lru_cache(maxsize=512)
def _strip(cells: tuple[_Cell, ...]) -> Strip:
    runs = groupby(cells, itemgetter(1))
    segments = [Segment("".join([cell[0] for cell in run]), _style(ink)) for ink, run in runs]
    return Strip(segments, len(cells))
