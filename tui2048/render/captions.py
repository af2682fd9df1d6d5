"""Lines of text on the game screen, and the banner of a game that is won or over."""

from typing import NamedTuple

from rich.cells import cell_len

from tui2048.render.board import Ending
from tui2048.render.canvas import Canvas, shorten
from tui2048.render.geometry import Area, Size
from tui2048.render.lettering import letter


class Caption(NamedTuple):
    choices: tuple[str, ...] = ("",)
    """Ways to say it, the longest first. The first that fits is shown."""
    strong: bool = False

    def lines(self, size: Size) -> list[str] | None:
        """The first choice that fits whole."""
        for text in self.choices:
            lines = [text]
            if size.height > 1 and size.width > 0:
                from textwrap import wrap  # Late, as few first screens need it.

                lines = wrap(text, size.width)
            if len(lines) <= size.height and all(cell_len(line) <= size.width for line in lines):
                return lines
        return None

    def paint(self, canvas: Canvas) -> None:
        lines = self.lines(canvas.area.size) or [shorten(self.choices[-1], canvas.width)]
        colour = canvas.palette.text if self.strong else canvas.palette.muted
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.centre(canvas.area.row(y), line, colour, bold=self.strong)


class Banner(NamedTuple):
    ending: Ending

    def paint(self, canvas: Canvas) -> None:
        palette = canvas.palette
        text, colour = ("YOU WIN!", palette.accent)
        if self.ending == "over":
            text, colour = "GAME OVER", palette.bad
        slab = Area(0, 1, canvas.width, min(2 * canvas.height - 1, 13))
        canvas.fill_halves(slab, colour)
        tallest = max(min(slab.height - 2, 5), slab.height - 6)
        if not letter(canvas, slab, text, palette.on(colour), colour, tallest):
            rows = Area(0, 0, canvas.width, (slab.bottom // 2 - 1) | 1)
            canvas.fill_halves(slab, palette.page)
            canvas.fill(rows, colour)
            canvas.centre(rows, " ".join(text), bold=True)
