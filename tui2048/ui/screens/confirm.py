"""A question whose answer is No unless the player says otherwise."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from tui2048.ui.screens.base import Dialog
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec


class Confirm(Dialog[bool]):
    AUTO_FOCUS = "#back"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "yes"),
        ("n", "back"),
        ("left,right", "app.focus_next"),
    ]

    def __init__(self, title: str, question: str) -> None:
        super().__init__(title)
        self._question = question

    def compose_panel(self) -> ComposeResult:
        yield Static(self._question, id="question", markup=False)
        yield ButtonRow(ButtonSpec("yes", "Yes", "y"), ButtonSpec("back", "No", "n"))

    def action_yes(self) -> None:
        self.dismiss(True)
