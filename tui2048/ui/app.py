"""The app: it keeps the stack of screens, and hands the top one each input in turn."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from math import inf
from typing import cast

from textual import events
from textual.geometry import Offset

from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.play.game import Game
from tui2048.play.keymap import RESERVED_KEYS
from tui2048.play.session import Session
from tui2048.render.look import Look
from tui2048.storage.library import Listing
from tui2048.theme.model import Theme
from tui2048.ui.driver import TerminalApp
from tui2048.ui.screens.base import Page
from tui2048.ui.screens.game import GameScreen
from tui2048.ui.timing import Delay, off_thread

_NOTICE_SECONDS = 8


class GameApp(TerminalApp, inherit_bindings=False, inherit_css=False):
    TITLE = "2048"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session, opening: Game | Timeline) -> None:
        """Show the session's open game, or else go straight into a `replay`."""
        super().__init__()
        self.session = session
        self.look = Look.of(session.preferences.theme(session.catalog))
        self.seat = session.seat(opening) if isinstance(opening, Game) else None
        self._replay = None if isinstance(opening, Game) else opening
        self._worn = session.preferences.theme(session.catalog)
        self._screen_changes: list[Awaitable[object]] = []
        self._hide_notices = Delay(self)
        self._ended = False
        self._last_click: tuple[Offset, float, object] = Offset(), -inf, None

    def get_default_screen(self) -> Page:
        page: Page
        if self._replay is None:
            self.list_games()
            page = GameScreen()
        else:
            from tui2048.ui.screens.replay import ReplayScreen

            page = ReplayScreen(self._replay)
        page.fit(self.size)
        return page

    def on_mount(self) -> None:
        self.page.shown()
        self.show_notices()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Deal with each input completely before the next, so that none overtakes another."""
        if not isinstance(event, events.InputEvent):
            if isinstance(event, events.Resize):
                for page in self._pages:
                    page.fit(event.size)
                    page.restyle()
            await super().on_event(event)
        elif not self._ended:
            page = self.page
            try:
                self._deliver(event)
            except Problem as problem:
                self.session.notices.add(str(problem), again=True)
            if self.page is not page:
                self.page.shown()
            self.show_notices()
            while self._screen_changes:
                await self._screen_changes.pop(0)

    def _deliver(self, event: events.InputEvent) -> None:
        if isinstance(event, events.MouseEvent):
            if not (isinstance(event, events.MouseDown) and self._misses(event)):
                self.page.take_mouse(event)
        elif isinstance(event, events.Key):
            typed = event.character if event.is_printable and event.key != "space" else None
            key = (typed or event.key).lower()
            if key == "escape" and self.page.toast.notices:
                self._drop_notices()
            if RESERVED_KEYS.get(key) == "suspend":
                self.suspend_job()
            elif RESERVED_KEYS.get(key) == "quit":
                self.go_to("quit")
            else:
                self.page.take_key(key)

    def _misses(self, click: events.MouseDown) -> bool:
        """Whether this is a double click's second half, on something that the first put there."""
        at = click.screen_offset
        part = self.page.part_at(at)
        meaning = part.meaning_at(at - part.area.offset)
        last_at, last_time, last_meaning = self._last_click
        missed = (
            at.get_distance_to(last_at) <= 1
            and click.time - last_time < self.CLICK_CHAIN_TIME_THRESHOLD
            and meaning != last_meaning
        )
        if not missed:
            self._last_click = at, click.time, meaning
        return missed

    # Screens

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    @property
    def _pages(self) -> list[Page]:
        return cast(list[Page], self.screen_stack)

    def go_to(self, action: str) -> None:
        if action == "quit":
            self._ended = True
            self.exit()
        else:
            from tui2048.ui.screens.routes import go_to

            go_to(self, action)

    def open(self, page: Page) -> None:
        self._drop_notices()
        page.fit(self.page.area.size)
        self._screen_changes.append(self.push_screen(page))

    def back(self) -> None:
        if len(self._pages) == 1:
            self.go_to("quit")
        else:
            self.page.closed()
            self._screen_changes.append(self.pop_screen())

    def show_game(self, game: Game) -> None:
        self.seat = self.session.seat(game)
        while len(self._pages) > 1 and not isinstance(self.page, GameScreen):
            self.back()
        if not isinstance(self.page, GameScreen):
            self.list_games()
            self.open(GameScreen())

    # What screens share

    @property
    def animated(self) -> bool:
        return self.session.preferences.settings.animation and not self.link_is_slow

    def wear(self, theme: Theme) -> None:
        if theme is not self._worn:
            self._worn, self.look = theme, Look.of(theme)
            for page in self._pages:
                page.restyle()

    def show_notices(self) -> None:
        if notices := self.session.notices.take():
            toast = self.page.toast
            toast.notices = list(dict.fromkeys(toast.notices + notices))
            self.page.fit()
            self._hide_notices.start(_NOTICE_SECONDS, self._drop_notices)

    def _drop_notices(self) -> None:
        for page in self._pages:
            if page.toast.notices:
                page.toast.notices = []
                page.fit()

    def list_games(self, show: Callable[[Listing], None] = lambda listing: None) -> None:
        """Count the bests and `show` the games: at once, and again if some take long to read."""

        def take(listing: Listing) -> bool:
            show(listing)
            return listing.complete

        async def read_the_rest() -> None:
            take(await off_thread(self.session.shelf.listing))
            self.page.shown()

        if not take(self.session.shelf.glance()):
            self.run_worker(read_the_rest())
