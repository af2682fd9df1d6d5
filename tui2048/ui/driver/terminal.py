"""A Textual driver on our own terminal handling."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui2048.render.glyphs import Charset
from tui2048.ui.driver.events import event_of

if TYPE_CHECKING:
    from tui2048.terminal.modes import Tty


@dataclass
class CharsetLearned(Message):
    charset: Charset


class TerminalDriver(Driver):
    def __init__(self, tty: Tty, app: App[Any], **options: Any) -> None:
        from tui2048.terminal.terminal import Terminal  # It cannot be imported on Windows.

        super().__init__(app, **options)
        self.terminal = Terminal(tty, self)

    def start_application_mode(self) -> None:
        self.terminal.open()

    def stop_application_mode(self) -> None:
        self.terminal.close()

    def disable_input(self) -> None:
        """Input ends with application mode."""

    def write(self, data: str) -> None:
        self.terminal.link.send(data)

    def received(self, token: str) -> None:
        if (event := event_of(token)) is not None:
            self._app.post_message(event)

    def resized(self, width: int, height: int) -> None:
        self._size = width, height
        size = Size(width, height)
        self._app.post_message(events.Resize(size, size))
        for screen in self._app.screen_stack[-1:]:
            screen.refresh()  # Textual would skip it if the size has come back to what it was.

    def learned(self, charset: Charset) -> None:
        self._app.post_message(CharsetLearned(charset))

    def ended(self, status: int) -> None:
        self._app.exit(return_code=status)
