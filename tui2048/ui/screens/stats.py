"""Statistics for each variant, with assisted games apart."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from textual.geometry import Region, Size

from tui2048.play.records import Record, VariantStats, statistics
from tui2048.play.words import plural
from tui2048.render.canvas import Line, Span
from tui2048.render.charts import bar_chart, resample
from tui2048.render.numerals import abbreviate, compact
from tui2048.storage.library import Listing
from tui2048.theme.palette import Palette
from tui2048.ui.screens.base import Places, Sheet
from tui2048.ui.widgets.buttons import Button
from tui2048.ui.widgets.text import TextView

_SIDE_BY_SIDE = 70
_GUTTER = 4


class StatsScreen(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {"left": "previous", "right": "next", "x": "back"}

    def __init__(self) -> None:
        super().__init__("Statistics")
        self._stats: dict[str, VariantStats] = {}
        self._variant = self.seat.state.started.variant.name
        self.scroller = self.text = TextView(self._write)
        self.parts.append(self.text)
        self.host.list_games(self._count)

    def _count(self, listing: Listing) -> None:
        self._stats = statistics(listing.games)
        self._complete = listing.complete
        if len(self._stats) > 1:
            turning = [Button("previous", "Previous", "left"), Button("next", "Next", "right")]
            self.buttons.show([*turning, Button("back", "Back", "esc")])
        self._turn(0)

    def _turn(self, step: int) -> None:
        if names := list(self._stats):
            index = names.index(self._variant) if self._variant in names else 0
            self._variant = names[(index + step) % len(names)]
        self.heading = f"Statistics: {self._variant}" + ("" if self._complete else " (counting…)")
        self.text.rewrite()
        self.redraw()

    def perform(self, action: str) -> None:
        if action in ("previous", "next"):
            self._turn(1 if action == "next" else -1)
        else:
            super().perform(action)

    def body_places(self, body: Region) -> Places:
        return {self.text: body.shrink((0, 0, 0, 1))}

    def _write(self, width: int, palette: Palette) -> list[Line]:
        if self._variant not in self._stats:
            return [[Span("No games of your own yet.")]]
        beside = width >= _SIDE_BY_SIDE
        column = (width - _GUTTER) // 2 if beside else width
        size = Size(column, max(3, self.area.height // 5))
        both = self._stats[self._variant]
        left = _describe("Unassisted", both.unassisted, size, palette)
        right = _describe("Assisted", both.assisted, size, palette)
        if not beside:
            return [*left, [], *right]
        lines = []
        for one, other in zip_longest(left, right, fillvalue=Line()):
            gap = column + _GUTTER - sum(cell_len(span.text) for span in one)
            lines.append([*one, Span(" " * gap), *other])
        return lines


def _describe(title: str, record: Record, size: Size, palette: Palette) -> list[Line]:
    """`size` is that of the chart of scores, whose width the rest keeps to."""
    width = size.width
    lines = [
        [Span(f" {title:<{width - 1}}", background=palette.panel, bold=True)],
        [Span(f"{plural(record.games, 'game')}, {plural(record.wins, 'win')}")],
        [
            Span("Best "),
            Span(compact(record.best, 10), bold=True),
            Span(f", mean {compact(record.mean_score, 10)}" if record.games else ""),
        ],
    ]
    if not record.games:
        return lines
    lines += [[], [Span("Scores, oldest first", palette.muted)]]
    scores = resample(record.scores, width)
    stretch = min(3, width // len(scores))
    chart = bar_chart(scores, size.height)
    chart = [
        "".join(bar * max(1, stretch - 1) + " " * (stretch > 1) for bar in row) for row in chart
    ]
    lines += [[Span(row, palette.muted)] for row in chart]
    lines += [[], [Span("Top tiles", palette.muted)]]
    most = max(record.top_tiles.values())
    for tile, count in reversed(record.top_tiles.items()):
        bar = Span(" " * max(1, count * (width - 13) // most), background=palette.tile(tile)[0])
        lines.append([Span(f"{abbreviate(tile, 6):>6} "), bar, Span(f" {count:,}")])
    return lines
