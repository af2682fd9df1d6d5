"""What all of our widgets and screens have in common: they paint a canvas."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from tui2048.render.canvas import Canvas
from tui2048.theme.colour import Colour

if TYPE_CHECKING:
    from tui2048.ui.app import GameApp


class Painted(Widget, inherit_css=False):
    """A widget whose screen gives it an `area`, and calls its mouse methods in input order.

    The mouse methods take offsets from the widget's top left corner.
    """

    area = Region()
    on_panel = False
    """Whether it sits on a dialog's panel, and not on the page."""
    _canvas: Canvas | None = None

    @property
    def host(self) -> GameApp:
        return cast("GameApp", self.app)

    @property
    def ground(self) -> Colour:
        palette = self.host.look.palette
        return palette.panel if self.on_panel else palette.page

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = Canvas(*self.area.size, self.host.look, self.ground)
            if self.area:
                self.paint(self._canvas)
        return self._canvas

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def put_at(self, area: Region) -> None:
        """Move the widget. An empty area hides it."""
        if area != self.area:
            self.area, self._canvas = area, None
            self.refresh(layout=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        return self.canvas.strips(crop)

    def meaning_at(self, at: Offset) -> object:
        """What a click here stands for, to compare with what it stood for a moment ago."""
        return self

    def mouse_pressed(self, at: Offset) -> None:
        """A button went down on the widget."""

    def mouse_dragged(self, to: Offset) -> None:
        """The mouse moved after `mouse_pressed`, perhaps off the widget."""

    def mouse_released(self, start: Offset, end: Offset) -> None:
        """The button that went down at `start` came up."""

    def wheel_turned(self, lines: int) -> None:
        """The wheel turned while this was the screen's scrolling widget."""
