"""A game's moves laid along a line."""

from typing import NamedTuple

from tui2048.render.canvas import Canvas
from tui2048.render.geometry import Area


class TrackPicture(NamedTuple):
    """A bar filled up to the current step."""

    at: int
    last: int

    def step_at(self, x: int, width: int) -> int:
        return round(max(0, min(x, width - 1)) * self.last / max(1, width - 1))

    def paint(self, canvas: Canvas) -> None:
        palette, head = canvas.palette, round(self.at * (canvas.width - 1) / max(1, self.last))
        canvas.write(0, 0, "─" * canvas.width, palette.muted)
        canvas.fill(Area(0, 0, head, 1), palette.button)
        canvas.fill(Area(head, 0, 1, 1), palette.accent)
