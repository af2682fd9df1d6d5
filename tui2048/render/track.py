"""A game's moves laid along a line."""

from typing import NamedTuple

from tui2048.render.canvas import Canvas
from tui2048.render.charts import bar_chart
from tui2048.render.geometry import Area


class TrackPicture(NamedTuple):
    """A bar filled up to the current step, or with `losses` a graph with a pointer under it."""

    at: int
    last: int
    losses: tuple[float, ...] = ()
    """How much each step gave away, where 1 is a blunder. A column shows its worst."""

    def column(self, step: int, width: int) -> int:
        return round(step * (width - 1) / max(1, self.last))

    def step_at(self, x: int, width: int) -> int:
        x = max(0, min(x, width - 1))
        return max(self._steps_in(x, width), key=self._loss)

    def _steps_in(self, x: int, width: int) -> range:
        first, end = (round((x + side) * self.last / max(1, width - 1)) for side in (-0.5, 0.5))
        nearest = round(x * self.last / max(1, width - 1))
        steps = range(max(0, first), min(end, self.last) + 1)
        return steps if self.losses and self.last > width else range(nearest, nearest + 1)

    def _loss(self, step: int) -> float:
        return self.losses[step] if self.losses else 0

    def paint(self, canvas: Canvas) -> None:
        palette, head = canvas.palette, self.column(self.at, canvas.width)
        if not self.losses:
            canvas.write(0, 0, "─" * canvas.width, palette.muted)
            canvas.fill(Area(0, 0, head, 1), palette.button)
            canvas.fill(Area(head, 0, 1, 1), palette.accent)
            return
        for x in range(canvas.width):
            loss = self._loss(self.step_at(x, canvas.width))
            colour = palette.bad if loss >= 1 else palette.muted
            for y, bar in enumerate(bar_chart([loss], canvas.height - 1, 1)):
                canvas.write(x, y, bar, colour)
        canvas.write(head, canvas.height - 1, "▲", palette.text)
