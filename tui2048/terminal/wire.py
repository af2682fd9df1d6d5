"""The fewest bytes that turn what the terminal shows into what it should show."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import compress, count
from operator import ne

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from tui2048.render.canvas import split_cells

_Cell = tuple[str, str, str | None]
"""A character, the SGR codes of its background, and those of its foreground unless blank."""

_Run = tuple[str, int, int, list[_Cell]]

_UNKNOWN: _Cell = ("?", "?", None)
_BRIDGE = 3
"""Unchanged cells up to this many are written again, which is shorter than stepping over them."""


class Wire:
    def __init__(self) -> None:
        self.resize(0, 0)

    def resize(self, width: int, height: int) -> None:
        """Start afresh, assuming nothing about what the terminal shows."""
        self._wanted = [[_UNKNOWN] * width for _ in range(height)]
        self._shown = [[_UNKNOWN] * len(row) for row in self._wanted]
        self._touched: set[int] = set()
        self._cursor: tuple[int, int] | None = None
        self._background = self._foreground = ""

    def put(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        if y < len(self._wanted):
            row = self._wanted[y]
            cells = [cell for segment in segments for cell in _cells(segment)]
            del cells[max(0, len(row) - x) :]
            row[x : x + len(cells)] = cells
            self._touched.add(y)

    def flush(self) -> str:
        """Draw the changes one colour at a time, each from top to bottom.

        A tile then costs one colour code, and a short step from each of its rows to the next.
        """
        runs = [run for y in self._touched for run in self._changed_runs(y)]
        self._touched.clear()
        runs.sort(key=lambda run: run[:3])
        out: list[str] = []
        for background, x, y, cells in runs:
            out.append(self._step_to(x, y))
            foreground = next((ink for _, _, ink in cells if ink), self._foreground)
            out.append(self._switch_to(background, foreground))
            for character, _, ink in cells:
                if ink and ink != self._foreground:
                    out.append(self._switch_to(background, ink))
                out.append(character)
            end = x + len(cells)
            self._cursor = (end, y) if end < len(self._wanted[y]) else None
        return "".join(out)

    def _changed_runs(self, y: int) -> list[_Run]:
        wanted, shown = self._wanted[y], self._shown[y]
        if wanted == shown:
            return []
        spans: list[list[int]] = []
        background, end = None, 0
        for x in compress(count(), map(ne, wanted, shown)):
            if (
                wanted[x][1] == background
                and x - end <= _BRIDGE
                and (x == end or all(cell[1] == background for cell in wanted[end:x]))
            ):
                end = spans[-1][1] = x + 1
            else:
                background, end = wanted[x][1], x + 1
                spans.append([x - 1 if x and not wanted[x][0] else x, end])
        self._shown[y] = wanted.copy()
        runs = []
        for start, end in spans:
            end += end < len(wanted) and not wanted[end][0]  # Wide characters go whole.
            runs.append((wanted[start][1], start, y, wanted[start:end]))
        return runs

    def _step_to(self, x: int, y: int) -> str:
        jump = f"\x1b[{y + 1};{x + 1}H"
        if self._cursor is None:
            return jump
        across, down = x - self._cursor[0], y - self._cursor[1]
        step = _steps(down, "A", "B", "\n") + _steps(-across, "C", "D", "\b")
        return step if len(step) < len(jump) else jump

    def _switch_to(self, background: str, foreground: str) -> str:
        wanted = f"{background} {foreground}".split()
        current = f"{self._background} {self._foreground}".split()
        self._background, self._foreground = background, foreground
        codes = [code for code in wanted if code not in current]
        return f"\x1b[{';'.join(codes)}m" if codes else ""


@cache
def _steps(amount: int, backward: str, forward: str, single: str) -> str:
    if 0 <= amount <= 3:
        return single * amount
    return f"\x1b[{abs(amount)}{forward if amount > 0 else backward}"


@lru_cache(maxsize=2048)
def _cells(segment: Segment) -> tuple[_Cell, ...]:
    style = segment.style or Style()
    colour, background = (part or Color.default() for part in (style.color, style.bgcolor))
    behind = f"{';'.join(background.get_ansi_codes(foreground=False))} {7 if style.reverse else 27}"
    ink = f"{';'.join(colour.get_ansi_codes())} {1 if style.bold else 22}"
    return tuple((text, behind, None if text == " " else ink) for text in split_cells(segment.text))
