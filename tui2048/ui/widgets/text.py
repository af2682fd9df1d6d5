"""Text: a single line, and pages or lists that scroll."""

from collections.abc import Callable, Sequence
from textwrap import wrap

from textual.geometry import Offset, Region

from tui2048.render.canvas import Canvas, Line, Span, shorten
from tui2048.theme.palette import Palette
from tui2048.ui.widgets.base import Painted


class StatusLine(Painted):
    _choices: tuple[str, ...] = ("",)

    def show(self, *choices: str) -> None:
        """Show the first of `choices` that fits, or else as much as fits of the last."""
        if choices != self._choices:
            self._choices = choices
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        fitting = (text for text in self._choices if len(text) <= canvas.width)
        text = next(fitting, shorten(self._choices[-1], canvas.width))
        canvas.centre(self.area.reset_offset, Span(text, canvas.palette.muted))


class Toast(Painted):
    """Notices, over the top of the screen. Play goes on under them."""

    def __init__(self, on_click: Callable[[], None]) -> None:
        super().__init__()
        self._on_open = on_click
        self.notices: list[str] = []

    def lines_for(self, width: int, most: int) -> list[str]:
        lines = [line for text in self.notices for line in wrap(text, max(1, width - 2))]
        if len(lines) > most:
            more = "… (all in Help)"
            lines[most - 1 :] = [lines[most - 1][: max(0, width - 2 - len(more))] + more]
        return lines

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.area.reset_offset, canvas.palette.accent)
        lines = self.lines_for(canvas.width, canvas.height)
        canvas.write_lines(1, 0, ([Span(line)] for line in lines))

    def mouse_released(self, start: Offset, end: Offset) -> None:
        self._on_open()


class Scroller(Painted):
    """Rows, with a bar beside them to click or drag when they do not all fit."""

    first = 0
    _on_bar = False

    @property
    def count(self) -> int:
        raise NotImplementedError

    @property
    def row_width(self) -> int:
        return self.area.width - 2

    def paint_row(self, canvas: Canvas, y: int, index: int) -> None:
        raise NotImplementedError

    def scroll_to_row(self, first: int) -> None:
        self.first = max(0, min(first, self.count - self.area.height))
        self.redraw()

    def navigate(self, key: str) -> None:
        """Act on a key, if it is one that moves through rows."""
        page = max(1, self.area.height - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        steps |= {"home": -self.count, "end": self.count}
        if key in steps:
            self.step(steps[key])

    def step(self, rows: int) -> None:
        self.scroll_to_row(self.first + rows)

    def paint(self, canvas: Canvas) -> None:
        count, height = self.count, canvas.height
        self.first = max(0, min(self.first, count - height))
        for y, index in enumerate(range(self.first, min(count, self.first + height))):
            self.paint_row(canvas, y, index)
        if count > height:
            thumb = max(1, height * height // count)
            top = round((height - thumb) * self.first / (count - height))
            for y in range(height):
                canvas.write(canvas.width - 1, y, Span("│", canvas.palette.muted))
            canvas.fill(Region(canvas.width - 1, top, 1, thumb), canvas.palette.button)

    def wheel_turned(self, lines: int) -> None:
        self.scroll_to_row(self.first + lines)

    def mouse_pressed(self, at: Offset) -> None:
        self._on_bar = at.x >= self.row_width and self.count > self.area.height
        self.mouse_dragged(at)

    def mouse_dragged(self, to: Offset) -> None:
        if self._on_bar:
            share = to.y / max(1, self.area.height - 1)
            self.scroll_to_row(round(share * (self.count - self.area.height)))


class TextView(Scroller):
    def __init__(self, write: Callable[[int, Palette], list[Line]]) -> None:
        """`write` gives the lines for a width."""
        super().__init__()
        self._write = write
        self._written: tuple[int, list[Line]] | None = None

    def lines_for(self, width: int) -> list[Line]:
        if self._written is None or self._written[0] != width:
            self._written = width, self._write(max(1, width), self.host.look.palette)
        return self._written[1]

    def rewrite(self) -> None:
        self._written = None
        self.redraw()

    @property
    def count(self) -> int:
        return len(self.lines_for(self.row_width))

    def paint_row(self, canvas: Canvas, y: int, index: int) -> None:
        canvas.write(0, y, *self.lines_for(self.row_width)[index])


class ListView(Scroller):
    """Rows with a cursor. Only those in view are spelled out, so any number is quick."""

    def __init__(
        self,
        spell: Callable[[int, int], str],
        on_move: Callable[[], None],
        on_pick: Callable[[], None],
        *,
        pick_at_once: bool = False,
    ) -> None:
        """`spell` gives a row's text from its index and the width. A click on the cursor picks."""
        super().__init__()
        self._spell, self._on_move, self._on_pick = spell, on_move, on_pick
        self._pick_at_once = pick_at_once
        self._count = self.index = 0

    @property
    def count(self) -> int:
        return self._count

    def show(self, items: Sequence[object], index: int = 0) -> None:
        self._count = len(items)
        self.index = max(0, min(index, self._count - 1))
        self._follow()

    def put_at(self, area: Region) -> None:
        if area != self.area:
            super().put_at(area)
            self._follow()

    def step(self, rows: int) -> None:
        if self._count:
            self.index = max(0, min(self.index + rows, self._count - 1))
            self._follow()
            self._on_move()

    def _follow(self) -> None:
        lowest = self.index - self.area.height + 1 if self.area else 0
        self.scroll_to_row(max(lowest, min(self.first, self.index)))

    def paint_row(self, canvas: Canvas, y: int, index: int) -> None:
        current = index == self.index
        if current:
            width = self.row_width + 2 * (self.count <= canvas.height)
            canvas.fill(Region(0, y, width, 1), canvas.palette.accent)
        text = self._spell(index, self.row_width - 1)
        canvas.write(1, y, Span(shorten(text, self.row_width - 1), bold=current))

    def mouse_released(self, start: Offset, end: Offset) -> None:
        index = self.first + start.y
        if self._on_bar or start.y != end.y or index >= self._count:
            return
        again = index == self.index
        self.step(index - self.index)
        if again or self._pick_at_once:
            self._on_pick()


def paragraph(text: str, width: int, bullet: str = "") -> list[Line]:
    lines = wrap(text, width, initial_indent=bullet, subsequent_indent=" " * len(bullet))
    return [[Span(line)] for line in lines]
