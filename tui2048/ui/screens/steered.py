"""What the screens that take moves, other than the game's, have in common."""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import BindingType
from textual.geometry import Offset

from tui2048.core.board import DIRECTIONS, Direction
from tui2048.ui.appearance import Appearance
from tui2048.ui.input import swipe
from tui2048.ui.screens.base import Sheet
from tui2048.ui.widgets.game import BoardView, DPad

T = TypeVar("T")


class SteeredSheet(Sheet[T]):
    """It takes a move as the game does: by key, by a click on or near the D-pad, or by a drag."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [(name, f"steer('{name}')") for name in DIRECTIONS]

    def __init__(self, heading: str, appearance: Appearance) -> None:
        super().__init__(heading)
        self.board, self.dpad = BoardView(appearance, "board"), DPad(appearance, "dpad")
        self._held: Offset | None = None

    def steer(self, direction: Direction) -> None:
        raise NotImplementedError

    def action_steer(self, name: str) -> None:
        self.steer(DIRECTIONS[name])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        at = event.screen_offset
        self._held = at if self.board.region.contains_point(at) else None
        if direction := self._key_under(event):
            self.steer(direction)
            self.dpad.flash(direction)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        start, self._held = self._held, None
        if start is not None and (direction := swipe(start, event.screen_offset)):
            self.steer(direction)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.dpad.picture is not None and not event.button:
            self.dpad.show(self.dpad.picture._replace(hovered=self._key_under(event) or ""))

    def _key_under(self, event: events.MouseEvent) -> Direction | None:
        """The D-pad reaches over bare background, but over no other widget."""
        pad, at = self.dpad, event.screen_offset
        if pad.picture is None or not pad.region or not self.region.contains_point(at):
            return None
        if self.get_widget_at(*at)[0] not in pad.ancestors_with_self:
            return None
        return pad.picture.cross.nearest(*(at - pad.region.offset))
