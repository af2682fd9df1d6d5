"""A Textual app that runs on our driver, and can wait for an input to have its effect."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from rich.console import RenderableType
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from tui2048.ui.driver.frames import put_update
from tui2048.ui.driver.terminal import TerminalDriver

if TYPE_CHECKING:
    from tui2048.terminal.modes import Tty

_MOST_TURNS = 2000
"""How many turns of the event loop one input may take, should something never come to rest."""


class TerminalApp(App[None]):
    """An app that runs on `TerminalDriver`, and keeps a crash to itself until it has ended."""

    def __init__(self, tty: Tty | None) -> None:
        """Without a `tty`, it runs on one of Textual's drivers."""
        driver = None if tty is None else cast(type[Driver], partial(TerminalDriver, tty))
        # With `ansi_color`, Textual leaves alone the colours that the palette has fitted.
        super().__init__(driver, ansi_color=True)
        self._disable_tooltips = True
        self.settling = False
        if tty is not None:
            self._filters.clear()  # The wire has its own way with NO_COLOR.

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def crash_with(self, error: Exception) -> None:
        self._handle_exception(error)

    def use_theme(self, theme: Theme) -> None:
        self.register_theme(theme)
        self.set_reactive(App.theme, theme.name)
        if self.is_running:
            self.mutate_reactive(App.theme)  # An edited theme has the name that it had.
        else:  # Setting it as usual would have the stylesheet parsed a second time.
            self.stylesheet.set_variables(self.get_css_variables())

    def _load_screen_css(self, screen: Screen[Any]) -> None:
        """Left to Textual, a new file is parsed twice, and the screens beneath are restyled."""
        for path in screen.css_path:
            if not self.stylesheet.has_source(str(path), ""):
                self.stylesheet.read(path)
                self.stylesheet.parse()
                self.stylesheet.update(screen)
        super()._load_screen_css(screen)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        if node.is_attached:  # Any other is styled when it is mounted.
            super().update_styles(node, animate)

    @property
    def link_is_slow(self) -> bool:
        return isinstance(self._driver, TerminalDriver) and self._driver.terminal.link.slow

    def suspend_job(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.terminal.suspend()

    def redraw_terminal(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.terminal.redraw()
        else:
            self.screen.refresh()

    async def settle(self) -> None:
        """Wait until every message has been dealt with and the screen laid out. Nothing is drawn.

        That is when the event loop has nothing ready to run, which only asyncio's private `_ready`
        tells. The screen's update timer is not waited for, but fired.
        """
        ready = cast(Any, asyncio.get_running_loop())._ready
        self.settling = True
        try:
            for _ in range(_MOST_TURNS):
                await asyncio.sleep(0)
                if not ready:
                    if not (self.screen_stack and _awaits_update(self.screen)):
                        break
                    self.screen._on_timer_update()
        finally:
            self.settling = False

    def draw(self) -> None:
        if self.screen_stack:
            self.screen._compositor_refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if not isinstance(self._driver, TerminalDriver):
            super()._display(screen, renderable)
        elif self._running and not self._batch_count:
            put_update(self._driver.terminal.wire, renderable)
            self._driver.terminal.draw()

    def _set_pointer_shape(self, shape: str) -> None:
        """Some terminals print the code for this."""

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()


def _awaits_update(screen: Screen[Any]) -> bool:
    wanted = screen._layout_required, screen._scroll_required, screen._repaint_required
    return any(wanted) or bool(screen._dirty_widgets)
