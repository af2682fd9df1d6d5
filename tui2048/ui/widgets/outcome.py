"""The panel that takes the D-pad's place when a game is won or over."""

from collections.abc import Callable

from textual.geometry import Region

from tui2048.render.canvas import Canvas, Span, shorten
from tui2048.ui.widgets.buttons import Button, Buttons


class Outcome(Buttons):
    """It leaves the board in view, and its two buttons lie where no D-pad key was.

    So clicks that were meant for the D-pad do nothing, however fast they were coming.
    """

    def __init__(self, on_click: Callable[[str], None]) -> None:
        super().__init__(on_click)
        self.key_width = self.banner_width = 0
        self._words = "", ""
        self._won = False

    def announce(self, title: str, detail: str, *, won: bool) -> None:
        if (title, detail) != self._words:
            self._words, self._won = (title, detail), won
            self.redraw()

    def places(self) -> list[tuple[Button, Region]]:
        width, height = self.area.size
        rows = 1 if height < 7 else 3
        half = min(20, (width - self.key_width - 1) // 2)
        middle = (width - self.key_width) // 2
        lefts = (middle - half, middle + self.key_width)
        areas = [Region(x, height - rows, half, rows) for x in lefts]
        return list(zip(self._buttons, areas, strict=False))

    def paint(self, canvas: Canvas) -> None:
        palette, (title, detail) = canvas.palette, self._words
        tall = canvas.height >= 7
        banner = Region(0, 0, min(canvas.width, self.banner_width), 3 if tall else 1)
        canvas.fill(banner, palette.accent if self._won else palette.tile(64)[0], inset=tall)
        canvas.centre(banner, Span(title, bold=True))
        line = Region(0, banner.bottom, canvas.width, 1)
        canvas.centre(line, Span(shorten(detail, canvas.width), palette.text))
        super().paint(canvas)
