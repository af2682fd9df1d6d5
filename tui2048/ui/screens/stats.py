"""Statistics for each variant, with assisted games apart."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui2048.play.records import Record, VariantStats, statistics
from tui2048.play.session import Session
from tui2048.play.words import plural
from tui2048.render.charts import bar_chart, resample
from tui2048.render.numerals import abbreviate, compact
from tui2048.storage.listing import Listing
from tui2048.theme.palette import Palette
from tui2048.ui.appearance import css_colour
from tui2048.ui.screens.listing import ListingSheet
from tui2048.ui.widgets.buttons import ButtonRow, Choice

_WIDTH, _CHART_ROWS = 34, 4


class StatsScreen(ListingSheet[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [("left", "previous"), ("right", "next"), ("x", "back")]

    def __init__(self, session: Session, variant: str, palette: Palette) -> None:
        super().__init__(session)
        self._variant, self._palette = variant, palette
        self._stats: dict[str, VariantStats] = {}
        self._complete = False
        self._records = Static(), Static()
        self._buttons = ButtonRow(
            Choice("previous", "Previous"), Choice("next", "Next"), Choice("back", "Back", "esc")
        )

    def compose(self) -> ComposeResult:
        self.list_games()
        yield self.heading
        yield VerticalScroll(ItemGrid(*self._records, min_column_width=_WIDTH))
        yield self._buttons

    def show(self, listing: Listing) -> None:
        self._stats, self._complete = statistics(listing.games), listing.complete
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
        note = "" if self._complete else " (counting…)"
        self.heading.update(f"Statistics: {self._variant}{note}", layout=False)


def _describe(title: str, record: Record, palette: Palette) -> Content:
    mean = f", mean {compact(record.mean_score, 10)}" if record.finished else ""
    lines = [
        Content.styled(f" {title}".ljust(_WIDTH), "bold $on-panel on $panel"),
        Content(f"{plural(record.games, 'game')}, {plural(record.wins, 'win')}"),
        Content.assemble("Best ", (compact(record.best, 10), "bold"), mean),
    ]
    if record.scores:
        scores = resample(record.scores, _WIDTH)
        stretch = min(3, _WIDTH // len(scores))
        chart = [
            "".join(bar * max(1, stretch - 1) + " " * (stretch > 1) for bar in row)
            for row in bar_chart(scores, _CHART_ROWS)
        ]
        lines.append(Content.styled("\n".join(["", "Scores, oldest first", *chart]), "$text-muted"))
    if record.top_tiles:
        lines.append(Content.styled("\nTop tiles", "$text-muted"))
    for tile, count in reversed(record.top_tiles.items()):
        length = max(1, count * (_WIDTH - 14) // max(record.top_tiles.values()))
        bar = " " * length, f"on {css_colour(palette.tile(tile)[0])}"
        lines.append(Content.assemble(f"{abbreviate(tile, 6):>6} ", bar, f" {count:,}"))
    return Content("\n").join(lines)
