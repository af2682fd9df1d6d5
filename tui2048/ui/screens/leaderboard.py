"""The best games on a server: today's daily, yesterday's, and all time for each variant."""

import time
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tui2048.core.text import Problem
from tui2048.play.club import NAME_CELLS, Standing, Standings, Table
from tui2048.play.daily import daily_date
from tui2048.play.game import Game
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.canvas import pad, shorten
from tui2048.render.numerals import abbreviate
from tui2048.ui.appearance import Appearance, css_colour
from tui2048.ui.screens.base import Sheet
from tui2048.ui.screens.name import NameDialog
from tui2048.ui.screens.replay import ReplayScreen
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec
from tui2048.ui.widgets.lists import ChoiceList

_WIDE = 60
_YOU = " (you)"
_RULE = "Only unassisted games count."
_TABS = ("Today", "Yesterday", "All time")


class _Page(NamedTuple):
    tab: int
    table: Table
    caption: str
    if_empty: str


class LeaderboardScreen(Sheet[Game]):
    """Its result is a game that goes on from a position of one that was replayed."""

    AUTO_FOCUS = "ChoiceList"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "turn(-1)"),
        ("right", "turn(1)"),
        ("b", "replay"),
        ("n", "name"),
        ("o", "back"),
    ]

    def __init__(self, session: Session, seat: Seat, appearance: Appearance) -> None:
        super().__init__("Leaderboard")
        self._session, self._appearance = session, appearance
        self._opens_at = daily_date(seat.state) or seat.variant.name
        self._pages: list[_Page] = []
        self._at, self._width = 0, self.app.size.width
        self.tabs, self.caption = Static(id="tabs"), Static("Counting…", id="about")
        self.titles, self.note = Static(id="titles"), Static(id="note", markup=False)
        self.choices, self.nobody = ChoiceList(pick_at_once=False), Static(id="nobody")
        self.add_class("-empty")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.tabs, self.caption, self.titles)
        yield from (self.choices, self.nobody, self.note)
        naming = [ButtonSpec("name", "Your Name", "n")] * self._may_rename
        yield ButtonRow(
            ButtonSpec("replay", "Replay", "enter"), *naming, ButtonSpec("back", "Back", "esc")
        )

    @property
    def _may_rename(self) -> bool:
        return "name" in self._session.keymap.controls

    def on_mount(self) -> None:
        self._count_again()

    def _count_again(self, _: object = None) -> None:
        self.run_worker(self._count(), exclusive=True)

    async def _count(self) -> None:
        try:
            standings = await off_thread(self._session.venue.club.standings)
        except Problem as problem:
            self.caption.update("The leaderboard cannot be shown.")
            self._session.notices.add(str(problem), again=True)
            return
        wanted = self._pages[self._at].table.name if self._pages else self._opens_at
        self._pages = _pages(standings)
        names = [page.table.name for page in self._pages]
        self.action_page(names.index(wanted) if wanted in names else len(_TABS) - 1)

    def on_resize(self, event: events.Resize) -> None:
        if self._width != event.size.width:
            self._width = event.size.width
            self.action_turn(0)

    def action_turn(self, step: int) -> None:
        if self._pages:
            self.action_page((self._at + step) % len(self._pages))

    def action_page(self, index: int) -> None:
        self._at, page = index, self._pages[index]
        rows = page.table.rows
        self.tabs.update(
            Content(" ").join(_tab(at, lit=at == page.tab) for at in range(len(_TABS)))
        )
        self.caption.update(self._caption(page))
        self.titles.update(
            Content(" ").join(map(Content, self._cells("", "Player", "Score", "Tile ", "Moves")))
        )
        self.choices.show(Option(self._row(row)) for row in rows)
        self.nobody.update(page.if_empty)
        self.set_class(not rows, "-empty")
        self.choices.focus()
        self._describe()

    def _caption(self, page: _Page) -> Content:
        """With arrows to click, if there are several variants."""
        first, count = len(_TABS) - 1, len(self._pages) - len(_TABS) + 1
        if page.tab < first or count == 1:
            return Content(page.caption)
        before, after = (
            Content.styled(
                arrow, f"@click=screen.page({first + (self._at - first + step) % count})"
            )
            for arrow, step in ((" ◄ ", -1), (" ► ", 1))
        )
        return Content.assemble(before, (page.caption.center(16), "bold $foreground"), after)

    @property
    def _name_width(self) -> int:
        return NAME_CELLS + len(_YOU) if self._width >= _WIDE else max(8, self._width - 23)

    def _cells(self, place: str, name: str, score: str, tile: str, moves: str) -> list[str]:
        cells = [place.rjust(3), pad(name, self._name_width), score.rjust(8), tile.rjust(6)]
        return cells + [moves.rjust(7)] * (self._width >= _WIDE)

    def _row(self, row: Standing) -> Content:
        name = shorten(row.name, self._name_width - len(_YOU)) + _YOU if row.own else row.name
        figures = f"{row.score:,}", f"{abbreviate(row.top_tile, 5)} ", f"{row.moves:,}"
        cells = list(map(Content, self._cells(str(row.place), name, *figures)))
        background, text = map(css_colour, self._appearance.look.palette.tile(row.top_tile))
        cells[3] = cells[3].stylize(f"bold {text} on {background}")
        line = Content(" ").join(cells)
        return line.stylize("bold") if row.own or row.place <= 3 else line

    @property
    def _standing(self) -> Standing | None:
        rows, at = self._pages[self._at].table.rows if self._pages else (), self.choices.highlighted
        return rows[at] if rows and at is not None else None

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def _describe(self) -> None:
        rows, row = self._pages[self._at].table.rows, self._standing
        own = (f"You are number {own.place:,}, with {own.score:,}." for own in rows if own.own)
        lines = next(own, ""), (row and row.sealed) or _RULE
        self.note.update(
            Content.assemble((lines[0], "bold $foreground"), "\n", lines[1]), layout=False
        )

    def on_option_list_option_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        def play(game: Game | None) -> None:
            if game is not None:
                self.dismiss(game)

        if row := self._standing:
            self.app.clear_notifications()
            with self._session.notices.of_problems():
                timeline = self._session.venue.club.replay(row)
                replay = ReplayScreen(timeline, self._session, self._appearance, row.name)
                self.app.push_screen(replay, play)

    def action_name(self) -> None:
        if self._may_rename:
            self.app.push_screen(
                NameDialog(self._session.venue, over_board=False), self._count_again
            )


def _tab(index: int, *, lit: bool) -> Content:
    style = "bold $on-accent on $accent" if lit else f"@click=screen.page({index})"
    return Content.styled(f" {_TABS[index]} ", style)


def _pages(standings: Standings) -> list[_Page]:
    today, yesterday, all_time = standings
    hours, minutes = divmod(int(-time.time() % (24 * 3600)) // 60, 60)
    closes = f"Daily game: {hours} h {minutes} min left"
    return [
        _Page(0, today, closes, "Nobody has played today's daily game yet. Be the first!"),
        _Page(1, yesterday, f"Daily game of {yesterday.name}", "Nobody played it."),
        *(
            _Page(2, table, table.name, "No game is ranked yet. Be the first!")
            for table in all_time
        ),
    ]
