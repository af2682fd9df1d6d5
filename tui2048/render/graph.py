"""A labelled graph of a game, with a column of bars for each stretch of its moves."""

from typing import NamedTuple

from tui2048.render.canvas import Canvas
from tui2048.render.charts import bar_chart

_AXIS_ROWS = 2
_TICK_COLUMNS = 8
"""The least room for a number on the axis."""


class Graph(NamedTuple):
    heights: tuple[float | None, ...]
    """For each move, from 0 to 1, or None where it is unknown."""
    first: int
    """The number of the first move."""
    marks: tuple[int, ...]
    """The moves to point out, the weightiest first."""
    top: str
    bottom: str
    peaks: bool = False
    """Whether a column shows the highest of its moves, and not the lowest."""
    at: int | None = None

    def step_at(self, x: int, width: int) -> int:
        """The move that a click in this column of the picture picks."""
        steps = self._steps(x, width)
        return next((mark for mark in self.marks if mark in steps), self._shown(steps))

    def lines(self, width: int, height: int) -> list[str]:
        """The bars beside their scale, the axis with its marks, and the moves' numbers."""
        xs, rows = range(self._margin, width), max(1, height - _AXIS_ROWS)
        heights = (self.heights[self._shown(self._steps(x, width))] for x in xs)
        bars = [[" "] * rows if its is None else bar_chart([its], rows, 1) for its in heights]
        scale = {rows - 1: f"{self.bottom} ┤", 0: f"{self.top} ┤"}
        marked = {self._x(mark, width) for mark in self.marks}
        return [
            *(
                scale.get(row, "│").rjust(self._margin) + "".join(bar[row] for bar in bars)
                for row in range(rows)
            ),
            "└".rjust(self._margin) + "".join("!" if x in marked else "─" for x in xs),
            self._numbers(width),
        ]

    def paint(self, canvas: Canvas) -> None:
        palette, width = canvas.palette, canvas.width
        lines = self.lines(width, canvas.height)
        axis = len(lines) - _AXIS_ROWS
        for y, line in enumerate(lines):
            canvas.write(0, y, line, palette.muted)
            if y < axis:
                canvas.write(self._margin, y, line[self._margin :], palette.button)
        for x in {self._x(mark, width) for mark in self.marks if width > self._margin}:
            for y in range(axis + 1):
                canvas.write(x, y, lines[y][x], palette.bad, bold=y == axis)
        if self.at is not None:
            canvas.write(self._x(self.at, width), axis, "▲", palette.text)

    @property
    def _margin(self) -> int:
        return max(len(self.top), len(self.bottom)) + 2

    def _columns(self, width: int) -> int:
        return max(1, width - self._margin)

    def _steps(self, x: int, width: int) -> range:
        columns, count = self._columns(width), len(self.heights)
        column = max(0, min(x - self._margin, columns - 1))
        start = column * count // columns
        return range(start, max(start + 1, (column + 1) * count // columns))

    def _shown(self, steps: range) -> int:
        return (max if self.peaks else min)(steps, key=lambda step: self.heights[step] or 0)

    def _x(self, step: int, width: int) -> int:
        """The last column that stands for a move."""
        return self._margin + ((step + 1) * self._columns(width) - 1) // len(self.heights)

    def _numbers(self, width: int) -> str:
        count = len(self.heights)
        least = count * _TICK_COLUMNS / self._columns(width)
        round_numbers = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        every = next(number for number in round_numbers if number >= least)
        line = "move".rjust(self._margin - 2)
        for step in range(-self.first % every, count, every):
            label = f"{self.first + step:,}"
            x = min(self._x(step, width) - len(label) // 2, width - len(label))
            if x > len(line):
                line = line.ljust(x) + label
        return line
