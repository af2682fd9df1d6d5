"""Choosing a theme, a variant or an engine."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, Never, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui2048.core.text import clean
from tui2048.play.seat import Seat
from tui2048.play.words import describe_variant
from tui2048.plugin.catalog import Catalog
from tui2048.render.canvas import pad
from tui2048.render.look import Look
from tui2048.theme.palette import Depth
from tui2048.ui.appearance import css_colour
from tui2048.ui.messages import ThemeChosen
from tui2048.ui.screens.base import Dialog, Filtered
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec
from tui2048.ui.widgets.lists import ChoiceList, Filter, passes

_AUTOMATIC = ""

Other = TypeVar("Other")


class GetMore:
    """The result of a picker whose player wants the Plugins screen."""


class Entry(NamedTuple):
    name: str
    label: str
    note: str = ""
    detail: str = ""
    group: str = ""

    def passes(self, wanted: str) -> bool:
        return passes(f"{self.label} {self.note}", wanted)


class Picker(Dialog[str | Other], Filtered[str | Other]):
    """Its result is the name of the entry that was picked, or else a subclass's `Other`."""

    BINDINGS: ClassVar[list[BindingType]] = [("space", "pick")]
    PICK_AT_ONCE = True
    DETAIL_ROWS = 3
    FRAME_ROWS = 5
    """The border, the filter, a gap and the buttons."""

    def __init__(self, title: str, entries: Sequence[Entry], current: str | None = None) -> None:
        super().__init__(title)
        self._entries = self._shown = entries
        self._current = current
        self.filter, self.choices = Filter(), ChoiceList(pick_at_once=self.PICK_AT_ONCE)
        self.detail = Static(id="detail", markup=False)

    def compose_panel(self) -> ComposeResult:
        self._list_entries()
        yield self.filter
        yield from self.compose_choices()
        if self.DETAIL_ROWS:
            self.detail.styles.height = self.DETAIL_ROWS
            yield self.detail
        yield from self.compose_buttons()

    def compose_choices(self) -> ComposeResult:
        yield self.choices

    def compose_buttons(self) -> ComposeResult:
        yield ButtonRow(ButtonSpec("pick", "OK", "enter"), ButtonSpec("back", "Cancel", "esc"))

    def finds(self, text: str) -> bool:
        return any(entry.passes(text) for entry in self._entries)

    def on_input_changed(self) -> None:
        self._list_entries()

    def _list_entries(self, pointed: str | None = None) -> None:
        around = self.FRAME_ROWS + self.DETAIL_ROWS
        self.panel.styles.height = len(self._entries) + around  # Filtering leaves it so.
        self._shown = shown = [e for e in self._entries if e.passes(self.filter.value)]
        names = [entry.name for entry in shown]
        pointed = pointed or self._current
        self.choices.show(self._options(shown), names.index(pointed) if pointed in names else 0)
        if not shown:
            self.detail.update("Nothing matches.", layout=False)

    def _options(self, shown: Sequence[Entry]) -> Iterator[Option]:
        indent = max(len(entry.group) for entry in self._entries)
        width = min(18, max(cell_len(entry.label) for entry in self._entries) + 2 * (not indent))
        for index, (name, label, note, _, group) in enumerate(shown):
            heading = "" if index and shown[index - 1].group == group else group
            label += " ✓" * (name == self._current)
            line = f"{pad(label, width)} {note}" if note else label
            heading = heading.ljust(indent + 2 * bool(indent))
            yield Option(Content.assemble((heading, "bold"), line), id=name)

    def on_option_list_option_highlighted(self) -> None:
        if self.choices.highlighted is not None:
            self.describe(self._shown[self.choices.highlighted])

    def describe(self, entry: Entry) -> None:
        self.detail.update(entry.detail, layout=False)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.dismiss(message.option_id)

    def action_pick(self) -> None:
        self.choices.action_select()


class ExtensiblePicker(Picker[GetMore]):
    """Plugins can add to its entries, so a button can lead to them."""

    _offers_more = False

    def offer_more(self) -> None:
        self._offers_more = True
        self.FRAME_ROWS += 2

    def compose_buttons(self) -> ComposeResult:
        if self._offers_more:
            yield ButtonRow(ButtonSpec("more", "Get more…"), id="more-row")
        yield from super().compose_buttons()

    def action_more(self) -> None:
        self.dismiss(GetMore())


class ThemePicker(ExtensiblePicker):
    """Shows each theme as the cursor reaches it, and keeps to one side so the board is in view."""

    PICK_AT_ONCE = False
    DETAIL_ROWS = 4

    def __init__(self, catalog: Catalog, current: str) -> None:
        self._themes = catalog.themes
        super().__init__("Themes", self._theme_entries(), current)

    def _theme_entries(self) -> list[Entry]:
        themes = ((name, self._themes.written[name]) for name in self._themes)
        return [Entry(name, theme.name, detail=clean(theme.description)) for name, theme in themes]

    def list_themes_again(self) -> None:
        """Their files have changed. The cursor stays on its theme."""
        at = self.choices.highlighted
        pointed = None if at is None else self._shown[at].name
        self._entries = self._theme_entries()
        self._list_entries(pointed)

    def describe(self, entry: Entry) -> None:
        theme = self._themes[entry.name]
        self.post_message(ThemeChosen(theme, trial=True))
        palette = Look.of(theme).palette
        if palette.depth in (Depth.NONE, Depth.BASIC):
            self.detail.update("Themes need a terminal with 256 colours.", layout=False)
            return
        tiles = [(" ", f"on {css_colour(palette.tile(2 << n)[0])}") for n in range(18)]
        self.detail.update(Content.assemble(*tiles, "\n", entry.detail), layout=False)


def variant_picker(seat: Seat) -> Picker[Never]:
    entries = [
        Entry(name, variant.name, describe_variant(variant), clean(variant.description))
        for name, variant in seat.catalog.variants.items()
    ]
    return Picker("Variants", entries, seat.variant.name.lower())


def engine_picker(seat: Seat) -> ExtensiblePicker:
    catalog, variant = seat.catalog, seat.variant
    able = catalog.engines_for(variant)
    strongest = catalog.engine(None, variant).name if able else "none"
    entries = [Entry(_AUTOMATIC, "automatic", strongest, "The strongest engine for each variant.")]
    for name, engine in catalog.engines.items():
        note = "needs its table" if catalog.lacks(engine, variant) else ""
        detail = clean(engine.description)
        entries.append(Entry(name, engine.name, note if engine in able else "not here", detail))
    return ExtensiblePicker("Hint engines", entries, seat.preferences.settings.engine)
