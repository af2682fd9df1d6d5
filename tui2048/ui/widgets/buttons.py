"""Buttons. One widget holds a whole row or column of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region

from tui2048.render.canvas import Canvas, Span, shorten
from tui2048.theme.palette import Depth
from tui2048.ui.widgets.base import Painted


class Button(NamedTuple):
    action: str
    label: str
    key: str = ""
    """Shown beside the label, where there is room."""
    quiet: bool = False
    lit: bool = False


class Buttons(Painted):
    """A button counts when it is pressed and released, so a swipe that starts on one does not."""

    def __init__(self, on_click: Callable[[str], None]) -> None:
        super().__init__()
        self._on_button = on_click
        self._buttons: Sequence[Button] = ()

    def show(self, buttons: Sequence[Button]) -> None:
        if buttons != self._buttons:
            self._buttons = buttons
            self.redraw()

    def places(self) -> list[tuple[Button, Region]]:
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        for button, area in self.places():
            self._draw(canvas, button, area)

    def _draw(self, canvas: Canvas, button: Button, area: Region) -> None:
        palette = canvas.palette
        colour = palette.accent if button.lit else palette.panel if button.quiet else palette.button
        canvas.fill(area, colour, inset=area.height > 1)
        label = button.label
        if button.lit and palette.depth is Depth.NONE:
            label = f"[{label}]"
        label = shorten(label, area.width)
        spare = area.width - cell_len(label) - len(button.key)
        if button.key and spare >= 3:
            y, margin = area.y + area.height // 2, 1 + (area.height > 1 and spare > 4)
            canvas.write(area.x + margin, y, Span(label, bold=not button.quiet))
            canvas.write(area.right - margin - len(button.key), y, Span(button.key))
        else:
            canvas.centre(area, Span(label, bold=not button.quiet))

    def meaning_at(self, at: Offset) -> str | None:
        return next((button.action for button, area in self.places() if area.contains(*at)), None)

    def mouse_released(self, start: Offset, end: Offset) -> None:
        action = self.meaning_at(start)
        if action is not None and action == self.meaning_at(end):
            self._on_button(action)


class ButtonRow(Buttons):
    """Centred on one row. Keys and padding go first when it is too narrow."""

    def places(self) -> list[tuple[Button, Region]]:
        buttons, room = self._buttons, self.area.width
        labels = [cell_len(button.label) for button in buttons]
        keyed = [n + len(b.key) + 4 for n, b in zip(labels, buttons, strict=True)]
        options = ((keyed, 2), (keyed, 1), ([n + 2 for n in labels], 1), (labels, 1))
        widths, gap = next(
            (fit for fit in options if sum(fit[0]) + fit[1] * (len(buttons) - 1) <= room),
            options[-1],
        )
        x = max(0, room - sum(widths) - gap * (len(buttons) - 1)) // 2
        places = []
        for button, width in zip(buttons, widths, strict=True):
            places.append((button, Region(x, 0, width, self.area.height)))
            x += width + gap
        return places


class ButtonColumn(Buttons):
    """Stacked from the top, but for the last `at_foot`. Those that do not fit are left out."""

    at_foot = 0

    @property
    def _pitch(self) -> int:
        return 3 if self.area.height >= 27 else 2

    @property
    def capacity(self) -> int:
        return (self.area.height + (self._pitch == 2)) // self._pitch

    def places(self) -> list[tuple[Button, Region]]:
        pitch, split = self._pitch, len(self._buttons) - self.at_foot
        height = 3 if pitch == 3 else 1
        foot = self._buttons[split:][-self.capacity :]
        head = self._buttons[:split][: self.capacity - len(foot)]
        tops = [pitch * index for index in range(len(head))]
        tops += [self.area.height - height - pitch * n for n in reversed(range(len(foot)))]
        areas = [Region(0, top, self.area.width, height) for top in tops]
        return list(zip([*head, *foot], areas, strict=True))
