"""A game's moves laid along a line, to click or drag along."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from tui2048.render.graph import Graph
from tui2048.render.track import TrackPicture
from tui2048.ui.widgets.painted import Painted


class Track(Painted[TrackPicture | Graph]):
    @dataclass
    class Sought(Message):
        step: int

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._seek(event.x)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _seek(self, x: int) -> None:
        if self.picture is not None:
            self.post_message(self.Sought(self.picture.step_at(x, self.size.width)))
