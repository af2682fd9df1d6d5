"""A game's moves laid along a line, to click or drag along."""

from collections.abc import Callable, Sequence

from textual.geometry import Offset, Region

from tui2048.render.canvas import Canvas, Span
from tui2048.render.charts import bar_chart
from tui2048.ui.widgets.base import Painted


class Track(Painted):
    """A bar filled up to the current step. It doubles as a progress bar."""

    def __init__(self, on_seek: Callable[[int], None] | None = None) -> None:
        super().__init__()
        self._on_seek = on_seek
        self.at = self.last = 0

    def show(self, at: int, last: int) -> None:
        self.at, self.last = at, last
        self.redraw()

    def column(self, step: int) -> int:
        return round(step * (self.area.width - 1) / max(1, self.last))

    def paint(self, canvas: Canvas) -> None:
        palette, head = canvas.palette, self.column(self.at)
        canvas.write(0, 0, Span("─" * canvas.width, palette.muted))
        canvas.fill(Region(0, 0, head, 1), palette.button)
        canvas.fill(Region(head, 0, 1, 1), palette.accent)

    def step_at(self, x: int) -> int:
        return max(0, min(self.last, round(x * self.last / max(1, self.area.width - 1))))

    def mouse_pressed(self, at: Offset) -> None:
        self.mouse_dragged(at)

    def mouse_dragged(self, to: Offset) -> None:
        if self._on_seek is not None:
            self._on_seek(self.step_at(to.x))


class LossGraph(Track):
    """How much each move gave away, where 1 is a blunder. A column shows its worst move."""

    _losses: Sequence[float] = ()

    def plot(self, losses: Sequence[float]) -> None:
        self._losses = losses
        self.show(0, len(losses) - 1)

    def _worst_by_column(self) -> dict[int, int]:
        worst: dict[int, int] = {}
        for step, loss in enumerate(self._losses):
            if loss >= self._losses[worst.setdefault(self.column(step), step)]:
                worst[self.column(step)] = step
        return worst

    def step_at(self, x: int) -> int:
        return self._worst_by_column().get(x, super().step_at(x))

    def paint(self, canvas: Canvas) -> None:
        palette, height = canvas.palette, canvas.height - 1
        worst = self._worst_by_column()
        for x in range(canvas.width):
            loss = self._losses[worst[x]] if x in worst else 0
            colour = palette.bad if loss >= 1 else palette.muted
            canvas.write_lines(x, 0, ([Span(bar, colour)] for bar in bar_chart([loss], height, 1)))
        canvas.write(self.column(self.at), height, Span("▲", palette.text))
