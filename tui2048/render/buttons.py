"""The game screen's buttons, in rows and in columns."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len

from tui2048.render.canvas import Canvas, shorten
from tui2048.render.geometry import Area, Size

_LONGEST_LABEL = 14


class Tone(IntEnum):
    QUIET = auto()
    SOLID = auto()
    LIT = auto()


class Button(NamedTuple):
    action: str
    label: str
    key: str
    """Shown beside the label, where there is room."""
    rank: int
    """Where there is no room for all, the highest ranks are left out first."""
    tone: Tone = Tone.QUIET
    short_label: str = ""
    """For a row of buttons or a narrow column, where room is scarce."""


class ButtonsPicture(NamedTuple):
    """A button is one row high, or three with half of the first and the last left out."""

    places: tuple[tuple[Button, Area], ...] = ()
    hovered: str = ""

    def action_at(self, x: int, y: int) -> str | None:
        return next((button.action for button, area in self.places if area.holds(x, y)), None)

    def paint(self, canvas: Canvas) -> None:
        for button, area in self.places:
            _draw(canvas, button, area, hovered=button.action == self.hovered)


def in_rows(buttons: Sequence[Button], size: Size, *, tall: bool) -> ButtonsPicture:
    """As many as fit, like words in lines. Those of a line share out its whole width."""
    height, pitch = (3, 3) if tall else (1, 2)
    buttons = [b._replace(label=b.short_label or b.label, key="") for b in buttons]
    wrappings = (
        _wrap(by_rank(buttons, count), size.width) for count in range(len(buttons), -1, -1)
    )
    lines = next(lines for lines in wrappings if pitch * (len(lines) - 1) + height <= size.height)
    places = []
    for row, line in enumerate(lines):
        spare, x = size.width - _line_width(line), 0
        for index, button in enumerate(line):
            width = _line_width([button]) + (spare + index) // len(line)
            places.append((button, Area(x, pitch * row, width, height)))
            x += width + 1
    return ButtonsPicture(tuple(places))


def _wrap(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    lines: list[list[Button]] = []
    for button in buttons:
        if lines and _line_width([*lines[-1], button]) <= width:
            lines[-1].append(button)
        else:
            lines.append([button])
    return lines


def _line_width(buttons: Sequence[Button]) -> int:
    return sum(min(cell_len(button.label), _LONGEST_LABEL) + 3 for button in buttons) - 1


def in_column(
    head: Sequence[Button], foot: Sequence[Button], size: Size, *, tall: bool
) -> ButtonsPicture:
    """As many as fit, with `head` from the top down and `foot` at the bottom."""
    height, pitch = (3, 3) if tall else (1, 2)
    head, foot = ([_fitted(button, size.width) for button in part] for part in (head, foot))
    whole = [b for b in (*head, *foot) if min(cell_len(b.label), _LONGEST_LABEL) <= size.width]
    shown = by_rank(whole, (size.height - height) // pitch + 1)
    spare = size.height - height - pitch * (len(shown) - 1)
    places = []
    for row, button in enumerate(shown):
        area = Area(0, pitch * row + spare * (button in foot), size.width, height)
        places.append((button if size.width >= _LONGEST_LABEL else button._replace(key=""), area))
    return ButtonsPicture(tuple(places))


def _fitted(button: Button, width: int) -> Button:
    too_long = button.short_label and cell_len(button.label) > width
    return button._replace(label=button.short_label) if too_long else button


def by_rank(buttons: Sequence[Button], count: int) -> list[Button]:
    """The `count` buttons that matter most, in their own order."""
    kept = sorted(buttons, key=lambda button: button.rank)[:count]
    return [button for button in buttons if button in kept]


def _draw(canvas: Canvas, button: Button, area: Area, *, hovered: bool) -> None:
    palette, quiet = canvas.palette, button.tone is Tone.QUIET
    colour = palette.panel if quiet else palette.button
    if hovered:
        colour = palette.hover
    elif button.tone is Tone.LIT:
        colour = palette.accent
    canvas.fill(area, colour, inset=area.height > 1)
    label = shorten(button.label, area.width)
    spare = area.width - cell_len(label) - len(button.key)
    if button.key and spare >= 3:
        y, margin = area.y + area.height // 2, 1 + (area.height > 1 and area.width >= 18)
        canvas.write(area.x + margin, y, label, bold=not quiet)
        canvas.write(area.right - margin - len(button.key), y, button.key)
    else:
        canvas.centre(area, label, bold=not quiet)
