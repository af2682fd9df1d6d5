"""Everything that a key can do, for the mouse. The keys work here too."""

from collections.abc import Sequence
from typing import ClassVar, Never

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from tui2048.play.actions import Group, View
from tui2048.play.keymap import Keymap
from tui2048.play.seat import Seat
from tui2048.ui.input import key_name
from tui2048.ui.screens.pickers import Entry, Picker
from tui2048.ui.widgets.lists import ChoiceList

_WIDE = 74


class Menu(Picker[Never]):
    """On a wide screen it has two columns, so that it need not scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [("left", "column(0)"), ("right", "column(1)")]
    DETAIL_ROWS = 0

    def __init__(self, keymap: Keymap, seat: Seat) -> None:
        self._keymap, settings = keymap, seat.preferences.settings
        states = {
            name: ": on" if getattr(settings, row.switch) else ": off"
            for name, row in keymap.controls.items()
            if row.switch
        }
        states |= dict.fromkeys(("slower", "faster"), f" ({settings.autoplay_speed:g}/s)")
        entries = [
            Entry(name, row.label + states.get(name, ""), row.key, group=row.group.value)
            for name, row in keymap.controls.items()
            if row.group is not Group.MOVE and row.handler is not View.MENU and row.available(seat)
        ]
        super().__init__("Menu", entries)
        self.filter.placeholder = "Press / to filter"
        self._columns = self.choices, ChoiceList(pick_at_once=True)
        self._wide = False

    def compose_choices(self) -> ComposeResult:
        yield Horizontal(*self._columns)

    def on_resize(self, event: events.Resize) -> None:
        if self._wide != (event.size.width >= _WIDE):
            self._list_entries()

    def _list_entries(self, pointed: str | None = None) -> None:
        self._wide, (first, second) = self.app.size.width >= _WIDE, self._columns
        entries = self._entries
        cut = _break_between_groups(entries) if self._wide else len(entries)
        self.panel.styles.width = _WIDE if self._wide else None
        self.panel.styles.height = max(cut, len(entries) - cut) + self.FRAME_ROWS
        self._shown = shown = [entry for entry in entries if entry.passes(self.filter.value)]
        first.show(self._options(shown[:cut]))
        second.show(self._options(shown[cut:]))
        if second.has_focus:
            first.focus()
        second.highlighted, second.display = None, len(shown) > cut

    def action_column(self, index: int) -> None:
        if self._columns[index].display:
            self._columns[index].focus()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """There is one cursor. It keeps its row as it crosses over."""
        if event.widget in (self.filter, *self._columns):
            here, there = self._columns[:: -1 if event.widget is self._columns[1] else 1]
            if there.highlighted is not None:
                here.highlighted, there.highlighted = there.highlighted, None

    def action_pick(self) -> None:
        for column in self._columns:
            column.action_select()

    def takes_as_text(self, event: events.Key, has_other_use: bool) -> bool:
        return False

    def on_key(self, event: events.Key) -> None:
        control = self._keymap.control_of(key_name(event))
        if control and control.group is not Group.MOVE and event.key not in self.active_bindings:
            event.prevent_default()
            self.dismiss(None if control.handler is View.MENU else control.name)


def _break_between_groups(entries: Sequence[Entry]) -> int:
    """The one nearest to the middle."""
    breaks = (at for at in range(1, len(entries)) if entries[at].group != entries[at - 1].group)
    return min(breaks, key=lambda at: abs(2 * at - len(entries)))
