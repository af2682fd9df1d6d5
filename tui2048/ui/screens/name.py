"""Choosing a name on a server."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from tui2048.core.board import DIRECTIONS
from tui2048.core.text import Problem
from tui2048.play.club import NAME_CELLS
from tui2048.play.venue import Venue
from tui2048.ui.screens.base import Dialog
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_WELCOME = "Choose a name for the leaderboard. Your SSH key will remember it."
_CHANGE = "Choose a name for the leaderboard."


class NameInput(Input, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES

    def __init__(self, value: str) -> None:
        super().__init__(value, placeholder="Your name", max_length=4 * NAME_CELLS)
        self.cursor_blink = False  # An idle game sends nothing.


class NameDialog(Dialog[str]):
    """A newcomer who would rather play presses an arrow, and that move is its result."""

    AUTO_FOCUS = "NameInput"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(way, f"move('{way}')", priority=True) for way in DIRECTIONS
    ]

    def __init__(self, venue: Venue, *, over_board: bool) -> None:
        welcome = over_board and venue.asks_name()
        super().__init__("Welcome to 2048" if welcome else "Your Name")
        self._venue, self._welcome = venue, welcome
        self.box = NameInput("" if venue.asks_name() else venue.club.name)
        otherwise = "Or press an arrow key, and play as" if welcome else "For now, you are"
        self._note = f"{otherwise} {venue.club.name}." if venue.asks_name() else ""
        self.detail = Static(self._note, id="detail", markup=False)

    def compose_panel(self) -> ComposeResult:
        yield Static(_WELCOME if self._welcome else _CHANGE, id="ask")
        yield from (self.box, self.detail)
        back = ButtonSpec("back", "Later" if self._welcome else "Cancel", "esc")
        yield ButtonRow(ButtonSpec("use", "OK", "enter"), back)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move" or (self._welcome and not self.box.value)

    def action_move(self, way: str) -> None:
        self.dismiss(way)

    def on_input_changed(self) -> None:
        self._say(self._note, wrong=False)

    def on_input_submitted(self) -> None:
        self.action_use()

    def action_use(self) -> None:
        try:
            if self.box.value.strip():
                self._venue.club.rename(self.box.value)
        except Problem as problem:
            self._say(self._venue.public(str(problem)), wrong=True)
        else:
            self.dismiss(None)

    def _say(self, words: str, *, wrong: bool) -> None:
        self.detail.set_class(wrong, "-wrong")
        self.detail.update(words, layout=False)
