"""Where Textual meets our own terminal handling. Every private name that we use is used here.

Stock Textual leaves the terminal in a mess after a signal, spins or deadlocks when a link drops,
crashes on a stray byte, and resends whole widgets. Its drivers are still used on Windows, and when
TEXTUAL_DRIVER names one, as `textual serve` does.
"""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from rich.color import Color
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.theme import Theme

from tui2048.render.canvas import Ink
from tui2048.render.glyphs import Charset
from tui2048.terminal.keys import name_of
from tui2048.terminal.parser import ALT, PASTE
from tui2048.terminal.wire import Wire
from tui2048.theme.colour import DEFAULT, Colour, indexed

if TYPE_CHECKING:
    from tui2048.terminal.modes import Tty

T = TypeVar("T")

_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")
_MOST_TURNS = 2000
"""How many turns of the event loop one input may take, should something never come to rest."""


class AltOrEscape(events.Key):
    """A key that was pressed with Alt, or else right after Escape. See `parser.ALT`."""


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
        if token.startswith(PASTE):
            self._app.post_message(events.Paste(token.removeprefix(PASTE)))
            return
        event = _mouse_event(token) if token[:3] in ("\x1b[<", "\x1b[M") else _key_event(token)
        if event is not None:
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


def key_event(name: str, kind: type[events.Key] = events.Key) -> events.Key:
    if len(name) == 1:
        return kind(_character_to_key(name), name)
    return kind(name, " " if name == "space" else None)


def _key_event(token: str) -> events.Key | None:
    name = name_of(token.removeprefix(ALT))
    kind = AltOrEscape if token.startswith(ALT) else events.Key
    return None if name is None else key_event(name, kind)


def _mouse_event(token: str) -> events.MouseEvent | None:
    if match := _MOUSE_REPORT.fullmatch(token):
        code, x, y, released = int(match[1]), int(match[2]), int(match[3]), match[4] == "m"
    elif token.startswith("\x1b[M") and len(token) == 6:  # The old encoding.
        code, x, y = (ord(character) - 32 for character in token[3:])
        released = code & 0b1100011 == 3
    else:
        return None
    kind: type[events.MouseEvent] = events.MouseUp if released else events.MouseDown
    if code & 64:
        if code & 2:
            return None  # The wheel was tilted.
        kind = events.MouseScrollDown if code & 1 else events.MouseScrollUp
    elif code & 32:
        kind = events.MouseMove
    return kind(None, x - 1, y - 1, 0, 0, (code + 1) & 3, False, False, False)


def put_update(wire: Wire, update: RenderableType | None) -> None:
    """Copy what Textual has composed, be it the whole screen or the parts marked dirty."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            wire.put(update.region.x, y, _runs(segment for strip in strips for segment in strip))
    elif isinstance(update, ChopsUpdate):
        for y, start, end in update.spans:
            for x, strip in update.chops[y].items():
                if strip is not None and start - strip.cell_length < x < end:
                    wire.put(x, y, _runs(strip))


def _runs(segments: Iterable[Segment]) -> Iterator[tuple[str, Ink]]:
    return ((text, _ink(style)) for text, style, _ in segments)


@lru_cache(maxsize=1024)
def _ink(style: Style | None) -> Ink:
    if style is None:
        return Ink()
    marks = style.bold, style.dim, style.underline, style.reverse
    return Ink(_colour(style.color), _colour(style.bgcolor), *map(bool, marks))


def _colour(colour: Color | None) -> Colour:
    if colour is None or colour.is_default:
        return DEFAULT
    return colour.get_truecolor().hex if colour.number is None else indexed(colour.number)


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


class FrugalScreen(Screen[T], inherit_css=False):
    """A screen that is rendered once for each input, where Textual would after every layout."""

    _beneath: list[Strip] | None = None

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._beneath = None
        return super().refresh(*regions, **options)

    def _compositor_refresh(self) -> None:
        if isinstance(self.app, TerminalApp) and self.app.settling and self.is_active:
            self._dirty_widgets.clear()  # The compositor has kept their regions.
        else:
            super()._compositor_refresh()

    def draw_soon(self) -> None:
        """Draw the children that are refreshed in this turn without waiting for their messages."""

        def draw() -> None:
            due = [child for child in self.children if child._repaint_required]
            if due and not any(child._layout_required for child in due):
                self._dirty_widgets.update(due)
                self._on_timer_update()

        asyncio.get_running_loop().call_soon(draw)

    def lines_beneath(self, crop: Region) -> list[Strip]:
        """What the screen under this one shows, at a fifth of the cost of a transparent colour."""
        if self._beneath is None:
            stack = self.app.screen_stack
            self._beneath = stack[stack.index(self) - 1]._compositor.render_strips()
        lines = self._beneath[crop.y : crop.bottom]
        lines += [Strip.blank(0)] * (crop.height - len(lines))
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]


def _awaits_update(screen: Screen[Any]) -> bool:
    wanted = screen._layout_required, screen._scroll_required, screen._repaint_required
    return any(wanted) or bool(screen._dirty_widgets)
