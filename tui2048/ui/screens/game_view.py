"""Putting the scene on widgets, and finding what the mouse means on it."""

from __future__ import annotations

from typing import Any

from textual import events, geometry
from textual.app import ComposeResult
from textual.errors import NoWidget
from textual.geometry import Offset, Region
from textual.layout import Layout
from textual.strip import Strip

from tui2048.core.board import DIRECTIONS
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.geometry import Size
from tui2048.render.racks import MAX_RACKS
from tui2048.ui.appearance import Appearance
from tui2048.ui.driver.screen import OneFrameScreen
from tui2048.ui.input import swipe
from tui2048.ui.moment import Moment
from tui2048.ui.placement import Placement
from tui2048.ui.scene import compose_scene
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.game import BoardView, DPad, ScoreView
from tui2048.ui.widgets.painted import Painted, blank_lines


class SceneScreen(OneFrameScreen[None]):
    """Its geometry is known at once, so a click needs no layout pass to find its mark."""

    AUTO_FOCUS = ""

    def __init__(
        self, session: Session, seat: Seat, appearance: Appearance, size: geometry.Size
    ) -> None:
        super().__init__()
        self._session, self.seat, self._appearance = session, seat, appearance
        self.board, self.score = BoardView(appearance, "board"), ScoreView(appearance, "score")
        self.dpad = DPad(appearance, "dpad")
        others = ("status", "banner", "tip", "panels", *(f"rack{n}" for n in range(MAX_RACKS)))
        self._parts: list[Painted[Any]] = [self.score, self.board, self.dpad]
        self._parts += [Painted(appearance, id) for id in others]
        self._placement, self._room = Placement(), Size(*size)
        self._hovered = ""
        self._next_change = Delay(self)
        self._held: Offset | None = None
        self._scene = compose_scene(session, seat, self._room, Moment())

    def perform(self, action: str | None) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        """Call `_draw` with things as they now stand."""
        raise NotImplementedError

    # Drawing

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        self._show()
        yield from self._parts

    def on_resize(self, event: events.Resize) -> None:
        self._room = Size(*event.size)
        self._show()

    def on_screen_resume(self) -> None:
        self._room = Size(*self.app.size)
        self._show()

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self._appearance.look, crop)

    def _draw(self, moment: Moment) -> None:
        self._scene = scene = compose_scene(self._session, self.seat, self._room, moment)
        if scene.teaches:
            self._session.lesson.note_shown()
        for part in self._parts:
            if part.id in scene.parts:
                part.show(scene.parts[part.id][1])
        seconds = self._session.watchers.seconds_to_next_change(self.seat.game)
        if scene.layout and seconds is not None:
            self._next_change.start(seconds, self._show)
        if self._placement.move({id: area for id, (area, _) in scene.parts.items()}):
            self.board.refresh(layout=True)
            self.refresh()  # Textual misses a move if anything looks a widget up before the layout.

    # The mouse

    def _take_mouse(self, event: events.MouseEvent) -> None:
        if isinstance(event, events.MouseDown):
            self._press(event.screen_offset)
        elif isinstance(event, events.MouseUp) and self._held is not None:
            start, self._held = self._held, None
            self._release(start, event.screen_offset)
        elif isinstance(event, events.MouseMove) and not event.button:
            self._hovered = self._scene.action_at(*event.screen_offset) or ""
            self._show()

    def meaning_at(self, at: Offset) -> str | None:
        """What a click here would do. The keys of the D-pad all count as one."""
        action = self._action_at(at)
        return "move" if action in DIRECTIONS else action

    def _action_at(self, at: Offset) -> str | None:
        try:
            on_notice = not isinstance(self.get_widget_at(*at)[0], Painted | SceneScreen)
        except NoWidget:
            on_notice = False
        return "help" if on_notice else self._scene.action_at(*at)

    def _press(self, at: Offset) -> None:
        """The D-pad plays as the mouse button goes down, so that clicks count at any speed."""
        action, self._held = self._action_at(at), at
        if action in DIRECTIONS:
            self._held = None
            self.perform(action)
            self.dpad.flash(DIRECTIONS[action])

    def _release(self, start: Offset, end: Offset) -> None:
        if action := self._action_at(start):
            if action == self._action_at(end):
                self.perform(action)
        elif self._scene.on_board(*start) and (direction := swipe(start, end)):
            self.perform(direction)
