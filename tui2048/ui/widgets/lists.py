"""Textual's option list, and the box that filters one."""

from collections.abc import Iterable
from itertools import islice
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

_PAGE = 100


class ChoiceList(OptionList, inherit_css=False):
    """It takes its options a page at a time, so that a long list opens as soon as a short one."""

    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES

    def __init__(self, *, pick_at_once: bool) -> None:
        """Unless `pick_at_once`, a click picks only the option that is already highlighted."""
        super().__init__(markup=False)
        self._pick_at_once = pick_at_once
        self._unread = iter(list[Option]())

    def show(self, options: Iterable[Option], index: int = 0) -> None:
        self._unread = iter(options)
        self.set_options(islice(self._unread, index + _PAGE))
        self.highlighted = index
        self.refresh(layout=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value + 2 * self.size.height >= self.option_count:
            self.add_options(islice(self._unread, max(_PAGE, self.option_count // 2)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.size.area) or "page" not in action  # With no room, paging would crash.

    def action_last(self) -> None:
        self.add_options(self._unread)
        super().action_last()

    def action_cursor_up(self) -> None:
        self.highlighted = (self.highlighted or 0) - 1  # It stops at the ends.

    def action_cursor_down(self) -> None:
        self.highlighted = (self.highlighted or 0) + 1

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("option")
        if not self._pick_at_once and index not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = index


class Filter(Input, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "screen.leave_filter(-1)"),
        ("down", "screen.leave_filter(1)"),
    ]

    def __init__(self, invitation: str = "Type to filter") -> None:
        super().__init__(placeholder=invitation, select_on_focus=False, max_length=60)
        self.cursor_blink = False  # An idle game sends nothing.


def passes(text: str, wanted: str) -> bool:
    """Whether `text` has every word of a filter."""
    return all(word in text.casefold() for word in wanted.casefold().split())
