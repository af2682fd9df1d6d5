"""What all screens have in common: they place widgets, and take input one event at a time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.widget import Widget

from tui2048.core.board import DIRECTIONS
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.canvas import Canvas, Span
from tui2048.ui.widgets.base import Painted
from tui2048.ui.widgets.buttons import Button, ButtonRow
from tui2048.ui.widgets.text import Scroller, Toast, paragraph

SMALLEST = Size(34, 14)
_TOAST_ROWS = 3
"""As many as there are above the board."""

Places = Mapping[Painted, Region]


class _ByArea(Layout):
    """Puts each widget at its `area`, later ones on top."""

    name = "by-area"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(child.area, NULL_OFFSET, NULL_SPACING, child, order)
            for order, child in enumerate(cast(list[Painted], children))
            if child.area
        ]


class Page(Painted, Screen[None], inherit_css=False):
    """A screen whose geometry is known at once, so a click needs no layout pass to find its mark.

    Keys and clicks reach it as plain calls from the app, not as messages. Messages travel through
    a queue for each widget, where one input can overtake another.
    """

    DEFAULT_CSS = "Page { background: black; }"  # Opaque, or Textual redraws those under it.
    AUTO_FOCUS = ""
    KEYS: ClassVar[Mapping[str, str]] = {}
    """This screen's own keys and their actions."""
    WAY_OUT = "back"
    """What a click does while the terminal is too small to show any button."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Painted] = []
        self.toast = Toast(on_click=lambda: self.host.go_to("help"))
        self.scroller: Scroller | None = None
        self.needs: Size | None = None
        """The terminal that it would take to show this screen, if this one is too small."""
        self._held: tuple[Painted, Offset] | None = None
        self._by_area = _ByArea()

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def seat(self) -> Seat:
        assert self.host.seat
        return self.host.seat

    @property
    def layout(self) -> Layout:
        return self._by_area

    def compose(self) -> ComposeResult:
        yield from self.parts
        yield self.toast

    # Drawing

    def places(self, size: Size) -> Places | Size:
        """Where each widget in view goes, or the size of terminal that is needed."""
        raise NotImplementedError

    def fit(self, size: Size | None = None) -> None:
        """Place the widgets, for a new size of terminal or because what they show has changed."""
        size = size or self.area.size
        self.area = size.region
        roomy = size.width >= SMALLEST.width and size.height >= SMALLEST.height
        places = self.places(size) if roomy else SMALLEST
        self.needs = places if isinstance(places, Size) else None
        for part in self.parts:
            part.put_at(Region() if isinstance(places, Size) else places.get(part, Region()))
        self.toast.put_at(
            Region(0, 0, size.width, len(self.toast.lines_for(size.width, _TOAST_ROWS)))
        )
        self.toast.redraw()
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if self.needs is None:
            self.paint_ground(canvas)
            return
        width, height = self.needs
        notice = f"Terminal too small: it needs {width}x{height}. Your game is safe."
        lines = paragraph(notice, canvas.width)
        for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
            canvas.centre(Region(0, y, canvas.width, 1), *line)

    def paint_ground(self, canvas: Canvas) -> None:
        """Draw what lies between the widgets."""

    def paint_all(self, canvas: Canvas) -> None:
        """Draw the screen with its widgets, as the backdrop of a dialog."""
        canvas.paste(0, 0, self.canvas)
        for part in self.parts:
            canvas.paste(*part.area.offset, part.canvas)

    def restyle(self) -> None:
        for part in (*self.parts, self.toast, self):
            part.redraw()

    def shown(self) -> None:
        """The screen has come to the top."""

    def closed(self) -> None:
        """The screen has left the stack."""

    # Input

    def perform(self, action: str) -> None:
        """Do what a key or a button stands for."""
        if action == "back":
            self.host.back()

    def take_key(self, key: str) -> None:
        bound = self.session.keymap.actions.get(key)
        if key not in self.KEYS and bound == "quit":
            self.host.go_to("quit")
        elif key == "escape":
            self.perform("back")
        elif self.needs is None:
            if key not in self.KEYS and bound in DIRECTIONS:
                key = str(bound)  # The keys that move tiles also move through screens.
            if key in self.KEYS:
                self.perform(self.KEYS[key])
            elif self.scroller is not None:
                self.scroller.navigate(key)

    def part_at(self, at: Offset) -> Painted:
        on_top = (self.toast, *reversed(self.parts))
        return next((part for part in on_top if part.area.contains(*at)), self)

    def take_mouse(self, event: events.MouseEvent) -> None:
        at = event.screen_offset
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            if self.scroller is not None:
                self.scroller.wheel_turned(2 if isinstance(event, events.MouseScrollDown) else -2)
        elif self.needs is not None and isinstance(event, events.MouseDown):
            self.perform(self.WAY_OUT)
        elif isinstance(event, events.MouseDown):
            part = self.part_at(at)
            self._held = part, at - part.area.offset
            part.mouse_pressed(self._held[1])
        elif self._held is not None:
            part, start = self._held
            if isinstance(event, events.MouseMove):
                part.mouse_dragged(at - part.area.offset)
            elif isinstance(event, events.MouseUp):
                self._held = None
                if part.area:
                    part.mouse_released(start, at - part.area.offset)


class Sheet(Page):
    """A page with a heading across the top and a row of buttons along the bottom."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.buttons = ButtonRow(self.perform)
        self.buttons.show([Button("back", "Back", "esc")])
        self.parts.append(self.buttons)

    def body_places(self, body: Region) -> Places | Size:
        raise NotImplementedError

    def places(self, size: Size) -> Places | Size:
        width = min(size.width - 2, max(78, size.width * 2 // 3))
        gap = int(size.height >= 24)
        bar = 3 if size.height >= 36 else 1
        body = Region((size.width - width) // 2, 1 + gap, width, size.height - 1 - bar - 2 * gap)
        places = self.body_places(body)
        if isinstance(places, Size):
            return places
        return {**places, self.buttons: Region(0, size.height - bar, size.width, bar)}

    def paint_ground(self, canvas: Canvas) -> None:
        top = Region(0, 0, canvas.width, 1)
        canvas.fill(top, canvas.palette.button)
        canvas.centre(top, Span(self.heading, bold=True))
