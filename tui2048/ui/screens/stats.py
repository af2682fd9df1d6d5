"""Statistics for each variant, with assisted games apart."""

import time
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui2048.engines.kept_reviews import kept_reviews
from tui2048.play.progress import ByEngine, DailyStreak, accuracies, daily_streak, describe_accuracy
from tui2048.play.records import Record, VariantStats, statistics
from tui2048.play.session import Session
from tui2048.play.words import plural
from tui2048.render.canvas import pad
from tui2048.render.charts import bar_chart, resample
from tui2048.render.numerals import abbreviate, compact
from tui2048.storage.listing import Listing
from tui2048.theme.palette import Palette
from tui2048.ui.appearance import css_colour
from tui2048.ui.screens.listing import ListingSheet
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_WIDTH, _CHART_ROWS = 34, 3
_DAYS, _TILES = 14, 5


class StatsScreen(ListingSheet[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [("left", "previous"), ("right", "next"), ("x", "back")]

    def __init__(self, session: Session, variant: str, palette: Palette) -> None:
        super().__init__(session)
        self._variant, self._palette = variant, palette
        self._stats: dict[str, VariantStats] = {}
        self._complete = False
        self._reviews = list(kept_reviews(session.paths))
        self._accuracies: dict[str, ByEngine] = {}
        self._records, self._accuracy, self._streak = (Static(), Static()), Static(), Static()
        self._buttons = ButtonRow(
            ButtonSpec("previous", "Previous"),
            ButtonSpec("next", "Next"),
            ButtonSpec("back", "Back", "esc"),
        )

    def compose(self) -> ComposeResult:
        self.list_games()
        yield self.heading
        parts = self._accuracy, self._streak, *self._records
        yield VerticalScroll(ItemGrid(*parts, min_column_width=_WIDTH))
        yield self._buttons

    def show(self, listing: Listing) -> None:
        self._stats, self._complete = statistics(listing.games), listing.complete
        self._accuracies = accuracies(listing.games, self._reviews)
        self._streak.update(_describe_streak(daily_streak(listing.games, time.time())))
        self._buttons.set_class(len(self._stats) < 2, "-alone")
        self._turn(0)

    def action_previous(self) -> None:
        self._turn(-1)

    def action_next(self) -> None:
        self._turn(1)

    def _turn(self, step: int) -> None:
        if names := list(self._stats):
            index = names.index(self._variant) if self._variant in names else 0
            self._variant = names[(index + step) % len(names)]
            both = self._stats[self._variant]._asdict()
            for view, (kind, record) in zip(self._records, both.items(), strict=True):
                view.update(_describe(kind.capitalize(), record, self._palette))
        else:
            self._records[0].update("No games of your own yet.")
        self._accuracy.update(_describe_accuracy(self._accuracies.get(self._variant, {})))
        note = "" if self._complete else " (counting…)"
        self.heading.update(f"Statistics: {self._variant}{note}", layout=False)


def _describe(title: str, record: Record, palette: Palette) -> Content:
    mean = f", mean {compact(record.mean_score, 10)}" if record.finished else ""
    lines = [
        _title(title),
        Content(f"{plural(record.games, 'game')}, {plural(record.wins, 'win')}"),
        Content.assemble("Best ", (compact(record.best, 10), "bold"), mean),
    ]
    if record.reached:
        lines.append(_muted(f"\nReached, in the last {len(record.recent_tiles)} finished"))
    for tile, share in list(reversed(record.reached.items()))[:_TILES]:
        lines.append(_tile_bar(tile, share, f"{share:.0%}", palette))
    if record.scores:
        chart = _chart(resample(record.scores, _WIDTH))
        lines.append(_muted(f"\nScores, oldest first\n{chart}"))
    if record.top_tiles:
        lines.append(_muted("\nTop tiles"))
    for tile, count in reversed(record.top_tiles.items()):
        lines.append(_tile_bar(tile, count / max(record.top_tiles.values()), f"{count:,}", palette))
    return Content("\n").join(lines)


def _describe_accuracy(by_engine: ByEngine) -> Content:
    lines = []
    for engine, series in by_engine.items():
        chart = _chart(series[-_WIDTH:], top=100)
        lines += [_title(f"Accuracy, by {engine}"), Content(describe_accuracy(series))]
        lines.append(_muted(chart))
    invitation = _muted("No reviews yet. After a game,\nchoose Review in the menu.")
    return Content("\n").join(lines or [_title("Accuracy"), invitation])


def _describe_streak(streak: DailyStreak) -> Content:
    days = " ".join("✓" if ago in streak.days_ago else "·" for ago in reversed(range(_DAYS)))
    calendar = Content.assemble(days, (" today", "$text-muted"))
    below = calendar if streak.longest else _muted("Play the Daily Game to start one.")
    return Content("\n").join([_title("Daily streak"), Content(streak.words), below])


def _title(text: str) -> Content:
    return Content.styled(pad(f" {text}", _WIDTH), "bold $on-panel on $panel")


def _muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def _chart(values: Sequence[float], top: float | None = None) -> str:
    stretch = min(3, _WIDTH // len(values))
    return "\n".join(
        "".join(bar * max(1, stretch - 1) + " " * (stretch > 1) for bar in row)
        for row in bar_chart(values, _CHART_ROWS, top)
    )


def _tile_bar(tile: int, share: float, figure: str, palette: Palette) -> Content:
    bar = " " * max(1, int(share * (_WIDTH - 14))), f"on {css_colour(palette.tile(tile)[0])}"
    return Content.assemble(f"{abbreviate(tile, 6):>6} ", bar, f" {figure}")
