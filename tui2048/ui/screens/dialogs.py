"""Panels that open over another screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from tui2048.render.canvas import Canvas, Line, Span, pad
from tui2048.theme.palette import Depth, Palette
from tui2048.ui.screens.base import Page, Places
from tui2048.ui.widgets.buttons import Button, ButtonRow
from tui2048.ui.widgets.text import ListView, Scroller, TextView, paragraph


class Dialog(Page):
    """A heading, a body that scrolls, perhaps some rows of detail, and buttons."""

    detail_rows = 0

    def __init__(self, heading: str, body: Scroller, width: int) -> None:
        super().__init__()
        self._under = self.host.page
        self._heading, self._width, self._panel = heading, width, Region()
        self.scroller = self._body = body
        self.buttons = ButtonRow(self.perform)
        self.parts += [body, self.buttons]
        for part in self.parts:
            part.on_panel = True

    def body_rows(self, width: int) -> int:
        raise NotImplementedError

    def panel_span(self, size: Size) -> tuple[int, int]:
        """The panel's left edge and width."""
        width = min(self._width, size.width)
        return (size.width - width) // 2, width

    def detail(self, width: int, palette: Palette) -> list[Line]:
        return []

    def places(self, size: Size) -> Places:
        left, width = self.panel_span(size)
        around = 5 + self.detail_rows + bool(self.detail_rows)
        rows = min(self.body_rows(width - 5), size.height - around)
        self._panel = panel = Region(left, (size.height - rows - around) // 2, width, rows + around)
        indent = 1 + isinstance(self._body, TextView)
        return {
            self._body: Region(panel.x + indent, panel.y + 2, width - 1 - indent, rows),
            self.buttons: Region(panel.x + 1, panel.bottom - 2, width - 2, 1),
        }

    def mouse_released(self, start: Offset, end: Offset) -> None:
        if not (self._panel.contains(*start) or self._panel.contains(*end)):
            self.perform("back")

    def paint_ground(self, canvas: Canvas) -> None:
        palette, panel = canvas.palette, self._panel
        self._under.paint_all(canvas)
        canvas.fill(panel, palette.button)
        canvas.fill(panel.shrink((1, 1, 0, 1)), palette.panel)
        canvas.centre(Region(panel.x, panel.y, panel.width, 1), Span(self._heading, bold=True))
        if canvas.look.has_blocks:
            edge = palette.button if palette.depth is not Depth.NONE else None
            canvas.write(panel.x + 1, panel.bottom - 1, Span("▄" * (panel.width - 2), edge))
        lines = self.detail(panel.width - 4, palette)[: self.detail_rows]
        canvas.write_lines(panel.x + 2, self._body.area.bottom + 1, lines)


class Reading(Dialog):
    """Text to read and close."""

    KEYS: ClassVar[Mapping[str, str]] = {"enter": "back", "?": "back", "space": "more"}

    def __init__(
        self, heading: str, write: Callable[[int, Palette], list[Line]], width: int
    ) -> None:
        self.text = TextView(write)
        super().__init__(heading, self.text, width)
        self.buttons.show([Button("more", "More", "space"), Button("back", "Close", "esc")])

    def body_rows(self, width: int) -> int:
        return len(self.text.lines_for(width))

    def perform(self, action: str) -> None:
        if action == "more":
            at_end = self.text.first + self.text.area.height >= self.text.count
            self.text.navigate("home" if at_end else "pagedown")
        else:
            super().perform(action)


class Confirm(Reading):
    """A question whose answer is No unless the player says otherwise."""

    KEYS: ClassVar[Mapping[str, str]] = {
        "y": "yes",
        "n": "back",
        "enter": "answer",
    } | dict.fromkeys(("left", "right", "tab"), "switch")

    def __init__(self, heading: str, question: str, on_yes: Callable[[], object]) -> None:
        super().__init__(heading, lambda width, _: paragraph(question, width), width=36)
        self._on_yes = on_yes
        self._choose(yes=False)

    def _choose(self, *, yes: bool) -> None:
        self._yes = yes
        self.buttons.show(
            [Button("yes", "Yes", "y", lit=yes), Button("back", "No", "n", lit=not yes)]
        )

    def perform(self, action: str) -> None:
        if action == "switch":
            self._choose(yes=not self._yes)
            return
        self.host.back()
        if action == "yes" or (action == "answer" and self._yes):
            self._on_yes()


class Option(NamedTuple):
    name: str
    label: str
    note: str = ""
    detail: str = ""


class Picker(Dialog):
    """A list to choose from. It closes before `on_pick` is called with the option's name."""

    KEYS: ClassVar[Mapping[str, str]] = {"enter": "pick", "space": "pick"}
    pick_at_once = True

    def __init__(
        self,
        heading: str,
        options: Sequence[Option],
        on_pick: Callable[[str], None],
        current: str | None = None,
    ) -> None:
        self._options, self._on_pick, self._current = options, on_pick, current
        self.list = ListView(
            self._spell, self.moved, lambda: self.perform("pick"), pick_at_once=self.pick_at_once
        )
        super().__init__(heading, self.list, width=40)
        self.detail_rows = max(self.detail_rows, 2 * any(option.detail for option in options))
        names = [option.name for option in options]
        self.list.show(options, names.index(current) if current in names else 0)
        self.buttons.show([Button("pick", "OK", "enter"), Button("back", "Cancel", "esc")])

    @property
    def option(self) -> Option:
        return self._options[self.list.index]

    def _spell(self, index: int, width: int) -> str:
        name, label, note, _ = self._options[index]
        if name == self._current:
            label += " ✓"
        return pad(label, max(0, width - cell_len(note))) + note

    def body_rows(self, width: int) -> int:
        return len(self._options)

    def detail(self, width: int, palette: Palette) -> list[Line]:
        return paragraph(self.option.detail, width)

    def moved(self) -> None:
        self.redraw()

    def perform(self, action: str) -> None:
        self.host.back()
        if action == "pick":
            self._on_pick(self.option.name)
