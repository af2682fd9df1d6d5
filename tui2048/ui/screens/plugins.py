"""The plugins that are installed, and the extras that could be."""

from collections.abc import Callable
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import ContentSwitcher, OptionList, Static
from textual.widgets.option_list import Option

from tui2048.core.text import Problem
from tui2048.play.plugin_keeper import PluginKeeper
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.plugin.manage.job import Verb
from tui2048.render.canvas import pad
from tui2048.ui.messages import ThemeChosen
from tui2048.ui.screens.base import Sheet
from tui2048.ui.screens.confirm import Confirm
from tui2048.ui.screens.installing import Installing, SourceBox
from tui2048.ui.screens.plugin_cards import Card, cards
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec
from tui2048.ui.widgets.lists import ChoiceList

_ENABLE, _DISABLE = (ButtonSpec("switch", label, "space") for label in ("Enable", "Disable"))
_OURS = ButtonSpec("upgrade", "Upgrade", "u"), ButtonSpec("remove", "Remove", "del")
_OFFERS = {
    "absent": (ButtonSpec("install", "Install", "enter"),),
    "on": (_DISABLE,),
    "off": (_ENABLE,),
    "on-ours": (_DISABLE, *_OURS),
    "off-ours": (_ENABLE, *_OURS),
}
_WIDE = 60


class PluginList(ChoiceList):
    """The cursor passes over the headings, and a click only ever moves it."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter", "screen.install")]
    action_cursor_up = OptionList.action_cursor_up
    action_cursor_down = OptionList.action_cursor_down


class PluginsScreen(Sheet[None]):
    AUTO_FOCUS = "PluginList"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("i", "install"),
        ("o", "other"),
        ("space", "switch"),
        ("u", "upgrade"),
        ("delete,backspace", "remove"),
    ]

    def __init__(self, session: Session, seat: Seat) -> None:
        super().__init__("Plugins" if session.loads_plugins else "Plugins (none is loaded)")
        self._session, self._seat, self._keeper = session, seat, PluginKeeper(session)
        self._rows: list[Card | None] = []
        self._reloading = self._leaving = False
        self._typed = ""
        """The last source, kept so that a slip in it can be put right."""
        self.choices, self.about = PluginList(pick_at_once=True), Static()
        self.card = Vertical(id="card")
        rows = (ButtonRow(*choices, id=id) for id, choices in _OFFERS.items())
        self.offers = ContentSwitcher(*rows, initial="absent")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.choices)
        with self.card:
            yield from (VerticalScroll(self.about), self.offers)
        yield ButtonRow(
            ButtonSpec("other", "Add from a file or link", "o"), ButtonSpec("back", "Back", "esc")
        )

    def on_resize(self) -> None:
        self._fill()

    def _fill(self, name: str = "") -> None:
        """List the plugins afresh, with the cursor on `name`, or else where it was."""
        name = name or (self._card.name if self._card else "")
        listed = cards(self._keeper.plugins(), self._session.paths)
        self._rows, options = [], []
        for group, members in groupby(listed, lambda card: card.group):
            self._rows.append(None)
            options.append(Option(Content(group), disabled=True))
            for card in members:
                self._rows.append(card)
                options.append(Option(self._row(card)))
        at = next((at for at, card in enumerate(self._rows) if card and card.name == name), 1)
        self.choices.show(options, at)

    def _row(self, card: Card) -> Content:
        start = f"  {pad(card.name, 16)} {pad(card.version, 7)} "
        gist = f"  {card.gist}" * (self.size.width >= _WIDE)
        return Content.assemble(start, (card.status.rjust(6), "bold"), gist)

    @property
    def _card(self) -> Card | None:
        return None if self.choices.highlighted is None else self._rows[self.choices.highlighted]

    def on_option_list_option_highlighted(self) -> None:
        if (card := self._card) is None:
            return
        plugin = card.plugin
        errors = (Content.styled(trouble, "bold") for trouble in card.troubles)
        self.card.border_title = Content(f"{card.name} {card.version}".strip())
        self.about.update(Content("\n").join([*errors, *map(Content, card.lines)]))
        self.card.query_one(VerticalScroll).scroll_home(animate=False)
        self.offers.current = (
            "absent"
            if plugin is None
            else ("on" if plugin.enabled else "off") + "-ours" * bool(plugin.source.path)
        )

    # Changes

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys do only what the buttons offer, and one change waits for the last."""
        if not any(choice.action == action for row in _OFFERS.values() for choice in row):
            return action != "other" or not self._reloading
        offered = _OFFERS[self.offers.current or "absent"]
        return not self._reloading and any(choice.action == action for choice in offered)

    def action_back(self) -> None:
        self._leaving = self._reloading
        if not self._leaving:
            super().action_back()

    def action_install(self) -> None:
        if card := self._card:
            self._run("install", card.name, card.name)

    def action_other(self) -> None:
        def install(typed: str | None) -> None:
            if typed:
                self._typed = typed
                self._run("install", typed)

        self.app.push_screen(SourceBox(self._typed), install)

    def action_upgrade(self) -> None:
        if (card := self._card) and card.plugin:
            self._run("upgrade", str(card.plugin.source.path), card.name)

    def action_switch(self) -> None:
        if self._card and (plugin := self._card.plugin):
            self._change(lambda: self._keeper.switch(plugin))

    def action_remove(self) -> None:
        if self._card and (plugin := self._card.plugin):

            def remove(yes: bool | None) -> None:
                if yes:
                    self._change(lambda: self._keeper.remove(plugin))

            question = f"Remove {plugin.source.name} from this computer? Your games are kept."
            self.app.push_screen(Confirm("Remove", question), remove)

    def _run(self, verb: Verb, subject: str, name: str = "") -> None:
        dialog = Installing(self._keeper, verb, subject, name, self._reload)
        self.app.push_screen(dialog, lambda installed: self._fill(installed or ""))

    def _change(self, change: Callable[[], None]) -> None:
        async def work() -> None:
            try:
                await off_thread(change)
            except Problem as problem:
                self._session.notices.add(str(problem), again=True)
            await self._reload()
            self._reloading = False
            self.action_back() if self._leaving else self._fill()

        self._reloading = True
        self.run_worker(work())

    async def _reload(self) -> None:
        session = self._session
        session.use_plugins(await off_thread(session.reload_plugins), self._seat)
        self.post_message(ThemeChosen(session.preferences.theme(session.catalog)))
