"""The cross of direction buttons."""

from collections.abc import Callable

from textual.geometry import Offset, Region, Size

from tui2048.core.board import Direction
from tui2048.render.canvas import Canvas, Span
from tui2048.theme.palette import Depth
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.base import Painted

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
        self._ranking: tuple[Direction, ...] = ()
        self._pressed: Direction | None = None
        self._release = Delay(self)

    def show_hint(self, ranking: tuple[Direction, ...]) -> None:
        """Number the directions from best to worst, and light the best. Empty for no hint."""
        if ranking != self._ranking:
            self._ranking = ranking
            self.redraw()

    def key_area(self, direction: Direction) -> Region:
        width, height = self.area.width // 3, self.area.height // 3
        col, row = _PLACES[direction]
        return Region(col * width, row * height, width, height + (height % 2 == 0))

    def paint(self, canvas: Canvas) -> None:
        palette, ranking = canvas.palette, self._ranking
        best = next(iter(ranking), None)
        for direction, arrow in ARROWS.items():
            lit = direction in (best, self._pressed)
            # Without colour, the best key stands out by being the only solid one.
            quiet = best is not None and (direction not in ranking or palette.depth is Depth.NONE)
            colour = palette.accent if lit else palette.panel if quiet else palette.button
            area = self.key_area(direction)
            canvas.fill(area, colour, inset=area.height != canvas.height // 3)
            label = f"  {arrow} {ranking.index(direction) + 1}" if direction in ranking else arrow
            canvas.centre(area, Span(label, bold=True))

    def mouse_pressed(self, at: Offset) -> None:
        for direction in Direction:
            if self.key_area(direction).contains(*at):
                self._on_press(direction)
                self._flash(direction)
                self._release.start(_FLASH_SECONDS, lambda: self._flash(None))

    def _flash(self, direction: Direction | None) -> None:
        self._pressed = direction
        self.redraw()
