"""The title, the score and the best score."""

from typing import NamedTuple

from textual.geometry import Region

from tui2048.render.canvas import Canvas, Span, shorten
from tui2048.render.numerals import block_digits, compact
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.base import Painted

_GAIN_SECONDS = 0.8


class Scores(NamedTuple):
    subtitle: str = ""
    score: int = 0
    best: int = 0
    assisted: bool = False


class ScoreView(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._scores = Scores()
        self._gain = 0
        self._fade = Delay(self)

    def show(self, scores: Scores, gain: int = 0) -> None:
        if scores != self._scores:
            self._scores, self._gain = scores, gain
            self.redraw()
            if gain:
                self._fade.start(_GAIN_SECONDS, self._drop_gain)

    def _drop_gain(self) -> None:
        self._gain = 0
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        palette, scores = canvas.palette, self._scores
        tall = canvas.height > 2
        width = 14 if canvas.width >= 56 else 10
        best = Region(canvas.width - width, 0, width, canvas.height)
        score = best.translate((-width - 1 - tall, 0))
        label_y = int(tall)
        best_label = "BEST*" if scores.assisted else "BEST"
        for box, label, value in ((score, "SCORE", scores.score), (best, best_label, scores.best)):
            canvas.fill(box, palette.button, inset=tall)
            line = Region(box.x, label_y, width, 1)
            canvas.centre(line, Span(label))
            canvas.centre(line.translate((0, 1)), Span(compact(value, width), bold=True))
        large = tall and canvas.look.has_blocks and score.x > 22
        title = block_digits("2048") if large else ["  2048  "]
        top = 0 if large else label_y
        logo = Span("", palette.text) if large else Span("", None, palette.accent, bold=True)
        canvas.write_lines(0, top, ([logo._replace(text=line)] for line in title))
        subtitle = scores.subtitle
        if scores.assisted:
            both = f"{subtitle} *assisted"
            subtitle = both if len(both) < score.x else "*assisted"
        canvas.write(0, top + len(title), Span(shorten(subtitle, score.x - 1), palette.muted))
        if self._gain:
            gain = f"+{compact(self._gain, 7)}"
            canvas.write(score.x - 1 - len(gain), label_y, Span(gain, palette.good, bold=True))
