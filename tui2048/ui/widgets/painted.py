"""Widgets that show a picture from `render`."""

from asyncio import get_running_loop
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, count
from operator import ne
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui2048.render.canvas import Canvas, Cell, Ink, Picture, runs
from tui2048.render.geometry import Size
from tui2048.render.look import Look
from tui2048.theme.colour import Colour
from tui2048.ui.appearance import Appearance
from tui2048.ui.timing import Delay

P = TypeVar("P", bound=Picture)


class Painted(Widget, Generic[P], inherit_css=False):
    def __init__(self, appearance: Appearance, id: str | None = None) -> None:
        super().__init__(id=id)
        self.appearance = appearance
        self.picture: P | None = None
        self._frames: Sequence[tuple[P, float]] = ()
        self._next_frame = Delay(self)
        self._painted: tuple[object, ...] | None = None
        """The picture, size and look that the lines were painted for."""
        self._rows: list[list[Cell]] = []
        self._lines: list[Strip] = []
        self._repaint_due = False

    def show(self, picture: P) -> None:
        """A new picture cuts short any frames that are being played."""
        if picture != self.picture:
            self.picture = picture
            self.play(())

    def play(self, frames: Sequence[tuple[P, float]]) -> None:
        """Show each of `frames` for its seconds, and then the picture again."""
        self._frames = frames
        self._next_frame.cancel()
        if frames:
            self._next_frame.start(frames[0][1], self._advance)
        if not self._repaint_due:  # Once, however many keys have come together.
            self._repaint_due = True
            get_running_loop().call_soon(self._repaint)

    def _advance(self) -> None:
        self.play(self._frames[1:] if self.appearance.animated() else ())

    def _repaint(self) -> None:
        """Have Textual compose only the rows that changed."""
        self._repaint_due = False
        if self._painted is not None and (changed := self._paint()):
            self.refresh(*(Region(0, y, self.outer_size.width, 1) for y in changed))

    def _paint(self) -> list[int]:
        picture = self._frames[0][0] if self._frames else self.picture
        size, look = Size(*self.outer_size), self.appearance.look
        if self._painted == (picture, size, look):
            return []
        self._painted = picture, size, look
        canvas = Canvas(size, look, look.palette.page)
        if picture is not None and canvas.area:
            picture.paint(canvas)
        if len(self._rows) != size.height:
            self._rows, self._lines = [[]] * size.height, [Strip([], 0)] * size.height
        changed = list(compress(count(), map(ne, self._rows, canvas.rows)))
        for y in changed:
            self._lines[y] = _strip(canvas.rows[y])
        self._rows = canvas.rows
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted is None or self._painted[1:] != (self.outer_size, self.appearance.look):
            self._paint()
        lines = self._lines[crop.y : crop.bottom]
        if crop.x == 0 and crop.size == (self.outer_size.width, len(lines)):
            return lines
        # While the terminal is being resized, Textual may even ask for more than there is.
        lines += [Strip([], 0)] * (crop.height - len(lines))
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]


def blank_lines(look: Look, crop: Region) -> list[Strip]:
    return [_blank(look.palette.page, crop.width)] * crop.height


@cache
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.background, bold=ink.bold)


@lru_cache(maxsize=8)
def _blank(colour: Colour, width: int) -> Strip:
    return Strip.blank(width, _style(Ink(background=colour)))


def _strip(cells: list[Cell]) -> Strip:
    return Strip([Segment(text, _style(ink)) for text, ink in runs(cells)], len(cells))
