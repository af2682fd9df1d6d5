"""Where Textual meets our own terminal handling. Every private name of Textual's is used here.

Stock Textual leaves the terminal in a mess after a signal, spins or deadlocks when a link drops,
crashes on a stray byte, and resends whole widgets. Its driver is still used on Windows, and when
TEXTUAL_DRIVER names one.
"""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen

from tui2048.terminal.wire import Wire

if TYPE_CHECKING:
    from tui2048.terminal.tty import Terminal


class TerminalDriver(Driver):
    terminal: Terminal

    def start_application_mode(self) -> None:
        from tui2048.terminal.tty import Terminal

        self._names = XTermParser()
        self.terminal = Terminal(self._on_input, self._on_resize, self._on_end)
        self.terminal.open()

    def stop_application_mode(self) -> None:
        self.terminal.close()

    def disable_input(self) -> None:
        """Input ends with application mode."""

    def write(self, data: str) -> None:
        self.terminal.link.send(data)

    def show(self, update: RenderableType | None) -> None:
        put_update(self.terminal.wire, update)
        self.terminal.draw()

    def _on_input(self, token: str) -> None:
        if token.startswith("\x1b[M"):
            token = _modern_mouse_report(token)
        if token.startswith("\x1b[<"):
            messages = [self._names.parse_mouse_code(token[:32])]
        else:
            messages = list(self._names._sequence_to_key_events(token[:32]))
        for message in filter(None, messages):
            self._app.post_message(message)

    def _on_resize(self, width: int, height: int) -> None:
        self._size = width, height
        size = Size(width, height)
        self._app.post_message(events.Resize(size, size))

    def _on_end(self, status: int) -> None:
        self._app.exit(return_code=status)


def put_update(wire: Wire, update: RenderableType | None) -> None:
    """Copy what Textual has composed, be it the whole screen or the parts marked dirty."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            wire.put(update.region.x, y, (segment for strip in strips for segment in strip))
    elif isinstance(update, ChopsUpdate):
        for y, start, end in update.spans:
            for x, strip in update.chops[y].items():
                if strip is not None and start - strip.cell_length < x < end:
                    wire.put(x, y, strip)


def _modern_mouse_report(old: str) -> str:
    code, x, y = (ord(character) - 32 for character in old[3:])
    released = code & 0b1100011 == 3
    return f"\x1b[<{code & ~3 if released else code};{x};{y}{'m' if released else 'M'}"


class TerminalApp(App[None]):
    """An app that runs on `TerminalDriver`, and keeps a crash to itself until it has ended."""

    def __init__(self) -> None:
        stock = sys.platform == "win32" or "TEXTUAL_DRIVER" in os.environ
        # With `ansi_color`, Textual leaves alone the colours that the palette has fitted.
        super().__init__(None if stock else TerminalDriver, ansi_color=True)
        self._disable_tooltips = self._disable_notifications = True

    @property
    def crash(self) -> Exception | None:
        return self._exception

    @property
    def link_is_slow(self) -> bool:
        return isinstance(self._driver, TerminalDriver) and self._driver.terminal.link.slow

    def suspend_job(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.terminal.suspend()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if not isinstance(self._driver, TerminalDriver):
            super()._display(screen, renderable)
        elif self._running and not self._batch_count:
            self._driver.show(renderable)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()
