"""What the screens other than the game have in common."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Static

from tui2048.ui.driver.screen import OneFrameScreen
from tui2048.ui.widgets.lists import ChoiceList, Filter

T = TypeVar("T")

_LONGEST_LEAD = 8


class SecondaryScreen(OneFrameScreen[T | None]):
    """Escape closes it, with the result None."""

    CSS_PATH = "screens.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "back")]

    def action_back(self) -> None:
        self.dismiss(None)


class Sheet(SecondaryScreen[T]):
    """A whole screen, with a heading across the top."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = Static(heading, id="heading", markup=False)


class Dialog(SecondaryScreen[T], ModalScreen[T | None]):
    """A panel over another screen. A click outside it closes it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.panel = VerticalGroup(id="panel")
        self.panel.border_title = Content(title)

    def compose(self) -> ComposeResult:
        with self.panel:
            yield from self.compose_panel()

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        return self.lines_beneath(crop)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()


class Filtered(SecondaryScreen[T]):
    """It has a list, and a box that filters it. Typing goes to the box."""

    AUTO_FOCUS = "ChoiceList"
    BINDINGS: ClassVar[list[BindingType]] = [("/", "filter")]

    _typed = ""
    """The latest characters, each of which had a use such as moving the cursor."""

    def finds(self, text: str) -> bool:
        """Whether filtering by `text` would leave anything."""
        raise NotImplementedError

    def takes_as_text(self, event: events.Key, has_other_use: bool) -> bool:
        """In `dark`, d and a are keys that move. They join the filter once r shows it is a word."""
        box, typed, self._typed = self.query_one(Filter), self._typed, ""
        character = event.character if event.is_printable else None
        if character is None and not (box.value and event.key == "backspace"):
            return False
        if character is not None and has_other_use:
            self._typed = typed[-_LONGEST_LEAD:] + character
            return False
        if character is not None and not box.value:
            leads = (typed[start:] for start in range(len(typed)))
            box.insert_text_at_cursor(next((x for x in leads if self.finds(x + character)), ""))
        self.action_filter()
        return True

    def action_filter(self) -> None:
        self.set_focus(self.query_one(Filter))

    def action_leave_filter(self, step: int) -> None:
        choices = self.query_one(ChoiceList).focus()
        choices.highlighted = (choices.highlighted or 0) + step

    def on_input_submitted(self) -> None:
        self.query_one(ChoiceList).action_select()
