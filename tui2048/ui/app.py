"""The app. It wires the screens to the session, and hands them input in order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import Screen

from tui2048.core.board import DIRECTIONS
from tui2048.core.text import clean
from tui2048.play.actions import Request
from tui2048.play.game import Game
from tui2048.play.keymap import RESERVED_KEYS
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.look import Look
from tui2048.terminal.layouts import latin_key
from tui2048.ui.appearance import Appearance, textual_theme
from tui2048.ui.driver.app import TerminalApp
from tui2048.ui.driver.events import AltOrEscape, key_event
from tui2048.ui.driver.terminal import CharsetLearned
from tui2048.ui.input import DoubleClickGuard, Input, InputQueue, TakesPastes, TakesTyping, key_name
from tui2048.ui.messages import ThemeChosen
from tui2048.ui.screens.game import GameScreen
from tui2048.ui.theme_watcher import ThemeWatcher

if TYPE_CHECKING:
    from tui2048.terminal.modes import Tty

FirstScreen = Callable[[Session, Appearance], Screen[Game | None]]
"""Makes a screen to open on. It closes with a game to go on to, or with None to quit."""


class GameApp(TerminalApp, inherit_bindings=False, inherit_css=False):
    TITLE = "2048"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 8

    def __init__(
        self,
        session: Session,
        opening: Game | FirstScreen,
        tty: Tty | None = None,
    ) -> None:
        self.session = session
        self.seat: Seat | None = None
        self._opening = opening
        self._styled_for = self._shown = theme = session.preferences.theme(session.catalog)
        self.appearance = Appearance(Look.of(theme), self._is_animated)
        super().__init__(tty)
        self.animation_level = "none"
        self.input = InputQueue(
            self._take_at_once, self._deliver, self.settle, self.draw, self.crash_with
        )
        self._double_clicks = DoubleClickGuard()
        self.use_theme(textual_theme(theme.name, self.appearance.look.palette))

    def get_default_screen(self) -> Screen[None]:
        if isinstance(self._opening, Game):
            return self._game_screen(self._opening)
        return super().get_default_screen()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._screen_changed, immediate=True)
        if not isinstance(self._opening, Game):
            self.push_screen(self._opening(self.session, self.appearance), self._after_first_screen)
        self.input.hold()
        self.session.notices.on_added = lambda: self.call_later(self._show_notices)
        self._show_notices()
        if not self.session.paths.operator:  # A served player has no theme files to edit.
            ThemeWatcher(self.session, lambda: self._shown, self._themes_changed).start(self)

    def _game_screen(self, game: Game) -> GameScreen:
        self.seat = self.session.seat(game)
        return GameScreen(self.session, self.seat, self.appearance, self.size)

    def _after_first_screen(self, game: Game | None) -> None:
        if game is None:
            self.exit()
        else:
            self.push_screen(self._game_screen(game))

    def _screen_changed(self, screen: object) -> None:
        self.input.hold()

    def _show_notices(self) -> None:
        for notice in self.session.notices.take():
            self.notify(notice, markup=False)

    # Appearance

    def _is_animated(self) -> bool:
        wanted = self.session.preferences.settings.animation
        return wanted and not (self.link_is_slow or self.session.venue.crowded)

    def on_theme_chosen(self, message: ThemeChosen) -> None:
        self._shown, palette = message.theme, Look.of(message.theme).palette
        if not message.trial and message.theme is not self._styled_for:
            self._styled_for = message.theme
            self.use_theme(textual_theme(message.theme.name, palette))
        self._paint_with(self.appearance.look._replace(palette=palette))

    def _themes_changed(self) -> None:
        from tui2048.ui.screens.pickers import ThemePicker  # Late, to keep the start quick.

        self.on_theme_chosen(ThemeChosen(self.session.preferences.theme(self.session.catalog)))
        if isinstance(self.screen, ThemePicker):
            self.screen.list_themes_again()

    def on_charset_learned(self, message: CharsetLearned) -> None:
        self._paint_with(self.appearance.look._replace(charset=message.charset))

    def _paint_with(self, look: Look) -> None:
        if look != self.appearance.look:
            self.appearance.look = look
            self.screen.refresh()

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Input) and not event.is_forwarded:
            self.input.put(event)
        else:
            await super().on_event(event)

    def _take_at_once(self, event: Input) -> bool:
        """The game screen takes plain calls, which cost a key far less than waiting to settle."""
        if self.return_code is not None:  # It is on its way out.
            return True
        screen = self.screen
        if isinstance(event, events.MouseEvent):
            if self._double_clicks.drops(event, self._meaning_at):
                return True
        elif isinstance(event, AltOrEscape | events.Paste):
            return isinstance(screen, GameScreen)  # Only other screens have a use for them.
        elif isinstance(event, events.Key) and self._take_global_key(key_name(event)):
            return True
        if isinstance(screen, GameScreen):
            screen.take_input(event)
        return isinstance(screen, GameScreen)

    def _take_global_key(self, key: str) -> bool:
        if key == "escape":
            self.clear_notifications()
        if RESERVED_KEYS.get(key) == "quit":
            self.exit()
        elif RESERVED_KEYS.get(key) == "suspend":
            self.suspend_job()
        elif key == "ctrl+l" and self.session.keymap.control_of(key) is None:
            self.redraw_terminal()
        else:
            return False
        return True

    def _meaning_at(self, at: Offset) -> object:
        if isinstance(self.screen, GameScreen):
            return self.screen.meaning_at(at)
        try:
            return self.get_widget_at(*at)[0]
        except NoWidget:
            return None

    async def _deliver(self, event: Input) -> None:
        if isinstance(event, AltOrEscape):
            self.input.put_first(key_event("escape"), events.Key(event.key, event.character))
            return
        if isinstance(event, events.Paste):
            if isinstance(self.screen, TakesPastes):
                self.screen.take_paste(event.text)
                return
            event = events.Paste(clean(event.text.strip(), len(event.text)))  # For a one-line box.
        meant = self._meaning_of(event) if isinstance(event, events.Key) else event
        if meant is None:
            self.exit()
        else:
            await super().on_event(meant)

    def _meaning_of(self, event: events.Key) -> events.Key | None:
        """The key as a screen other than the game should get it, or None if it quits."""
        screen, key = self.screen, key_name(event)
        if self.focused and self.focused.check_consume_key(event.key, event.character):
            return event
        control = self.session.keymap.control_of(key)
        # The keys that move tiles also move through other screens.
        alias = [control.name] if control and control.name in DIRECTIONS else []
        spellings, bindings = map(key_event, (latin_key(key), *alias)), screen.active_bindings
        bound = next((each for each in spellings if each.key in bindings), None)
        quits = control is not None and control.handler is Request.QUIT
        if isinstance(screen, TakesTyping) and screen.takes_as_text(event, bool(bound or quits)):
            return event
        return bound or (None if quits else event)
