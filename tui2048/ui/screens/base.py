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

from tui2048.ui.driver import FrugalScreen
from tui2048.ui.widgets.lists import ChoiceList, Filter

T = TypeVar("T")


class Closable(FrugalScreen[T | None]):
    """Escape closes it, with the result None."""

    CSS_PATH = "screens.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "back")]

    def action_back(self) -> None:
        self.dismiss(None)


class Sheet(Closable[T]):
    """A whole screen, with a heading across the top."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = Static(heading, id="heading", markup=False)


class Dialog(Closable[T], ModalScreen[T | None]):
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


class Filtered(Closable[T]):
    """It has a list and a filter, to which any character that has no other use goes."""

    AUTO_FOCUS = "ChoiceList"
    BINDINGS: ClassVar[list[BindingType]] = [("/", "filter")]

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable and event.key not in self.active_bindings:
            self.action_filter()
            self.query_one(Filter).insert_text_at_cursor(event.character)

    def action_filter(self) -> None:
        self.query_one(Filter).focus()

    def action_leave_filter(self, step: int) -> None:
        choices = self.query_one(ChoiceList).focus()
        choices.highlighted = (choices.highlighted or 0) + step

    def on_input_submitted(self) -> None:
        self.query_one(ChoiceList).action_select()
