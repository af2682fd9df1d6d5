"""The title, the game's name, the score and the best score."""

from typing import NamedTuple

from rich.cells import cell_len

from tui2048.render.canvas import Canvas, shorten
from tui2048.render.geometry import Area
from tui2048.render.lettering import letter
from tui2048.render.numerals import compact

_LOGO_WIDTH = 16


class ScorePicture(NamedTuple):
    """Two rows high, or four with a large title. Three rows put the name above the scores."""

    variant: str
    kind: str
    """Such as `daily`; empty for an ordinary game."""
    score: int
    best: int
    assisted: bool
    boxed: bool = True
    """False where boxes would run into the buttons under them."""
    gain: int = 0

    def paint(self, canvas: Canvas) -> None:
        palette, stacked, tall = canvas.palette, canvas.height == 3, canvas.height == 4
        width = (canvas.width - 1) // 2 if stacked else 13 if canvas.width >= 56 else 9
        best = Area(canvas.width - width, int(stacked), width, canvas.height - stacked)
        score = best._replace(x=0 if stacked else best.x - width - 1)
        best_label = "BEST*" if self.assisted else "BEST"
        for box, label, value in ((score, "SCORE", self.score), (best, best_label, self.best)):
            canvas.fill(box, palette.button if self.boxed else palette.page, inset=tall)
            canvas.centre(box.row(tall), label, None if self.boxed else palette.muted)
            canvas.centre(box.row(tall + 1), compact(value, width), bold=True)
        if stacked:
            canvas.write(0, 0, self._name(canvas.width), palette.text, bold=True)
            return
        logo = Area(0, 1, _LOGO_WIDTH, 5)
        if tall and letter(canvas, logo, "2048", palette.text, palette.page, logo.height):
            canvas.write(0, 3, self._name(score.x - 1), palette.muted)
        else:
            canvas.write(0, tall, "  2048  ", background=palette.accent, bold=True)
            canvas.write(0, tall + 1, self._name(score.x - 1), palette.muted)
        if self.gain:
            gain = f"+{compact(self.gain, 7)}"
            canvas.write(score.x - 1 - len(gain), tall, gain, palette.good, bold=True)

    def _name(self, width: int) -> str:
        name = self.variant
        for more in (self.kind and f" {self.kind}", " *assisted" * self.assisted):
            if cell_len(name + more) <= width:
                name += more
        return shorten(name, width)
