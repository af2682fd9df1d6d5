"""The cross of direction buttons."""

from collections.abc import Callable, Mapping

from textual.geometry import Offset, Region, Size

from tui2048.core.board import Direction
from tui2048.theme.palette import Depth
from tui2048.ui.canvas import Canvas, Span
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.base import Painted
from tui2048.words import BARS

ARROWS = {Direction.UP: "▲", Direction.LEFT: "◄", Direction.DOWN: "▼", Direction.RIGHT: "►"}
_PLACES = {Direction.UP: (1, 0), Direction.LEFT: (0, 1), Direction.RIGHT: (2, 1)}
_PLACES[Direction.DOWN] = (1, 2)
_FLASH_SECONDS = 0.1


def dpad_size(key: Size) -> Size:
    """The room for keys of a size. Those of even height start half a row down, as tiles do."""
    return Size(3 * key.width, 3 * key.height + (key.height % 2 == 0))


class DPad(Painted):
    """Plays as the mouse button goes down, so clicks count at any speed."""

    def __init__(self, on_press: Callable[[Direction], None]) -> None:
        super().__init__()
        self._on_press = on_press
        self._values: Mapping[Direction, float] = {}
        self._pressed: Direction | None = None
        self._release = Delay(self)

    def show_hint(self, values: Mapping[Direction, float]) -> None:
        """Light the first of `values` and gauge the rest. Empty for no hint."""
        if values != self._values:
            self._values = values
            self.redraw()

    def key_area(self, direction: Direction) -> Region:
        width, height = self.area.width // 3, self.area.height // 3
        col, row = _PLACES[direction]
        return Region(col * width, row * height, width, height + (height % 2 == 0))

    def paint(self, canvas: Canvas) -> None:
        palette, values = canvas.palette, self._values
        best = next(iter(values), None)
        for direction, arrow in ARROWS.items():
            lit = direction in (best, self._pressed)
            # Without colour, the best key stands out by being the only solid one.
            quiet = best is not None and (direction not in values or palette.depth is Depth.NONE)
            colour = palette.accent if lit else palette.panel if quiet else palette.button
            area = self.key_area(direction)
            canvas.fill(area, colour, inset=area.height != canvas.height // 3)
            gauge = f" {self._gauge(direction)}" if direction in values else ""
            canvas.centre(area, Span(arrow + gauge, bold=True))

    def _gauge(self, direction: Direction) -> str:
        low, high = min(self._values.values()), max(self._values.values())
        share = (self._values[direction] / 2 - low / 2) / (high / 2 - low / 2) if high > low else 1
        return BARS[1 + round(7 * share)]

    def mouse_pressed(self, at: Offset) -> None:
        for direction in Direction:
            if self.key_area(direction).contains(*at):
                self._on_press(direction)
                self._flash(direction)
                self._release.start(_FLASH_SECONDS, lambda: self._flash(None))

    def _flash(self, direction: Direction | None) -> None:
        self._pressed = direction
        self.redraw()
