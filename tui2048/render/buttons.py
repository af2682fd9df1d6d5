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


class ButtonsPicture(NamedTuple):
    """A button is one row high, or three with half of the first and the last left out."""

    places: tuple[tuple[Button, Area], ...] = ()
    hovered: str = ""

    def action_at(self, x: int, y: int) -> str | None:
        return next((button.action for button, area in self.places if area.holds(x, y)), None)

    def paint(self, canvas: Canvas) -> None:
        for button, area in self.places:
            _draw(canvas, button, area, hovered=button.action == self.hovered)


def in_row(buttons: Sequence[Button], size: Size) -> ButtonsPicture:
    """As many as fit side by side, sharing out the whole width."""

    def least(button: Button) -> int:
        return min(cell_len(button.label), _LONGEST_LABEL) + 2

    count = len(buttons)
    while sum(map(least, _best(buttons, count))) + count - 1 > size.width:
        count -= 1
    shown = _best(buttons, count)
    spare = size.width - sum(map(least, shown)) - (count - 1)
    places, x = [], 0
    for index, button in enumerate(shown):
        width = least(button) + (spare + index) // count
        places.append((button, Area(x, 0, width, size.height)))
        x += width + 1
    return ButtonsPicture(tuple(places))


def in_columns(
    head: Sequence[Button], foot: Sequence[Button], size: Size, columns: int = 1
) -> ButtonsPicture:
    """As many as fit, with `head` from the top down and `foot` at the bottom."""
    count = len(head) + len(foot)
    height, pitch = (3, 3) if size.height >= 3 * count + (2 if foot else 0) else (1, 2)
    width = (size.width + 1) // columns - 1
    shown = _best([*head, *foot], columns * ((size.height - height) // pitch + 1))
    rows = -(-len(shown) // columns)
    spare = size.height - height - pitch * (rows - 1)
    places = []
    for index, button in enumerate(shown):
        row, col = divmod(index, columns)
        y = pitch * row + spare * (button in foot)
        places.append((button, Area(col * (width + 1), y, width, height)))
    return ButtonsPicture(tuple(places))


def _best(buttons: Sequence[Button], count: int) -> list[Button]:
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
    if button.key and spare >= 3 and area.width >= _LONGEST_LABEL:
        y, margin = area.y + area.height // 2, 1 + (area.height > 1 and area.width >= 18)
        canvas.write(area.x + margin, y, label, bold=not quiet)
        canvas.write(area.right - margin - len(button.key), y, button.key)
    else:
        canvas.centre(area, label, bold=not quiet)
