"""Plugins' panels, in whatever room they are given."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tui2048.render.canvas import Canvas, shorten
from tui2048.render.geometry import Size

_BETWEEN_LINES, _BETWEEN_PANELS = " · ", "   "

Lines = tuple[str, ...]


class PanelsPicture(NamedTuple):
    rows: Lines
    centred: bool

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.rows):
            x = (canvas.width - cell_len(row)) // 2 if self.centred else 0
            canvas.write(x, y, row, canvas.palette.muted)


def fit_panels(panels: Sequence[Lines], size: Size) -> tuple[Lines, list[Lines]]:
    """The rows to show, and the panels that are left over. A wordy one gets only its share."""
    if min(size) <= 0 or not panels:
        return (), list(panels)
    share = max(1, size.height // len(panels))
    rows: list[str] = []
    rest = []
    for panel in panels:
        own = _rows(panel, size.width, share)
        if len(rows) + len(own) <= size.height:
            rows += own
        elif cell_len(longer := rows[-1] + _BETWEEN_PANELS + own[0]) <= size.width:
            rows[-1] = longer
        else:
            rest.append(panel)
    return tuple(rows), sorted(rest, key=lambda panel: sum(map(len, panel)))


@lru_cache(maxsize=64)
def _rows(panel: Lines, width: int, most: int) -> Lines:
    rows: list[str] = []
    for line in filter(None, panel):
        if rows and cell_len(longer := rows[-1] + _BETWEEN_LINES + line) <= width:
            rows[-1] = longer
        elif len(rows) == most:
            break
        elif cell_len(line) <= width:
            rows.append(line)
        else:
            from textwrap import wrap  # Late, as few panels need it.

            wrapped, room = wrap(line, width), most - len(rows)
            rows += filter(None, (*wrapped[: room - 1], " ".join(wrapped[room - 1 :])))
    return tuple(shorten(row, width) for row in rows)
