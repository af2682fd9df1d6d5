"""Asking for a position as text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static, TextArea

from tui2048.core.board import Board
from tui2048.core.pasted.cells import is_row
from tui2048.core.text import Problem, clean
from tui2048.play.analysis import sentence
from tui2048.ui.screens.base import Dialog
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_FORMS = "Rows on lines or joined by /, a list, or a 2048verse code or link."
_MORE = "Type the other rows, and then a blank line."


class PositionText(TextArea, inherit_css=False):
    COMPONENT_CLASSES = TextArea.COMPONENT_CLASSES

    def __init__(self) -> None:
        super().__init__(placeholder="2 2 0 0/0 4 0 0/…", highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False  # An idle game sends nothing.


class PositionBox(Dialog[Board]):
    AUTO_FOCUS = "PositionText"

    def __init__(self, read: Callable[[str], Board]) -> None:
        super().__init__("Type or paste a position")
        self._read = read
        self.box, self.detail = PositionText(), Static(_FORMS, id="detail", markup=False)

    def compose_panel(self) -> ComposeResult:
        yield from (self.box, self.detail)
        yield ButtonRow(ButtonSpec("use", "OK", "enter"), ButtonSpec("back", "Cancel", "esc"))

    def take_paste(self, text: str) -> None:
        """A paste that is a position is taken as it came. Any other stays here to be mended."""
        if not self._use(self.box.text + text):
            self.box.insert("\n".join(clean(line, len(line)) for line in text.splitlines()))

    def on_text_area_changed(self) -> None:
        """Enter ends a row. It ends the position after a line that is whole, or a blank one."""
        text = self.box.text
        if text.endswith("\n") and (text.count("\n") == 1 or text.endswith("\n\n")):
            self.action_use()

    def action_use(self) -> None:
        self._use(self.box.text)

    def _use(self, text: str) -> bool:
        try:
            self.dismiss(self._read(text))
        except Problem as problem:
            first_row = is_row(text.strip()) and "/" not in text and text.count("\n") == 1
            self.detail.update(_MORE if first_row else sentence(problem), layout=False)
            return False
        return True
