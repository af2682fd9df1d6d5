"""The cross of direction buttons."""

from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.render.canvas import Canvas
from tui2048.render.geometry import Area, Size

ARROWS = {Direction.UP: "▲", Direction.LEFT: "◄", Direction.DOWN: "▼", Direction.RIGHT: "►"}

REACH = Size(2, 1)
"""How far beside the cross a click still counts."""


class Cross(NamedTuple):
    key_width: int
    arm: int
    """The rows of the up key, and of the down key."""
    hub: int
    """The rows between those two."""

    @property
    def size(self) -> Size:
        return Size(3 * self.key_width + 2 * self._gap, 2 * self.arm + self.hub)

    @property
    def _gap(self) -> int:
        """Keys that lie side by side are kept apart."""
        return int(self.arm > self.hub)

    def key(self, direction: Direction) -> Area:
        width, height = self.size
        if direction in (Direction.UP, Direction.DOWN):
            y = 0 if direction is Direction.UP else height - self.arm
            return Area(self.key_width + self._gap, y, self.key_width, self.arm)
        x = 0 if direction is Direction.LEFT else width - self.key_width
        rows = self.arm | 1
        return Area(x, (height - rows) // 2, self.key_width, rows)

    def nearest(self, x: int, y: int) -> Direction | None:
        """The key for a click, which is counted from the cross's top left and may be outside it."""
        if not Area(0, 0, *self.size).grown(*REACH).holds(x, y):
            return None

        def distance(direction: Direction) -> tuple[float, float]:
            key = self.key(direction)
            outside = max(key.x - x, x + 1 - key.right, 0), max(key.y - y, y + 1 - key.bottom, 0)
            off_centre = 2 * x + 1 - key.x - key.right, 2 * y + 1 - key.y - key.bottom
            return _length(*outside), _length(*off_centre)

        return min(Direction, key=distance)


def _length(across: int, down: int) -> float:
    return abs(complex(across, 2 * down))  # A cell is twice as tall as wide.


class DPadPicture(NamedTuple):
    cross: Cross
    ranking: tuple[Direction, ...] = ()
    """A hint: the legal directions from best to worst."""
    hovered: str = ""
    pressed: Direction | None = None

    def paint(self, canvas: Canvas) -> None:
        palette, ranking, cross = canvas.palette, self.ranking, self.cross
        for direction, arrow in ARROWS.items():
            if direction in (*ranking[:1], self.pressed):
                colour = palette.accent
            elif ranking and (direction not in ranking or not canvas.look.has_colour):
                colour = palette.panel  # Without colour, the best key is the only solid one.
            else:
                colour = palette.hover if direction == self.hovered else palette.button
            key = cross.key(direction)
            canvas.fill(key, colour, inset=key.height > cross.arm)
            if direction is Direction.UP and key.height % 2 == 0:
                key = key._replace(y=key.y - 1)  # Nearer the tip, as the down key's arrow is.
            label = f"  {arrow} {ranking.index(direction) + 1}" if direction in ranking else arrow
            canvas.centre(key, label, bold=True)
