"""Every game that was played."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tui2048.core.timeline import Timeline
from tui2048.play.game import Game
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.play.words import game_name, local_time, outcome
from tui2048.render.canvas import pad
from tui2048.render.numerals import abbreviate, compact
from tui2048.storage.listing import Listing
from tui2048.storage.summary import Summary
from tui2048.ui.appearance import Appearance
from tui2048.ui.screens.base import Filtered, Sheet
from tui2048.ui.screens.confirm import Confirm
from tui2048.ui.screens.listing import ListingSheet
from tui2048.ui.screens.replay import ReplayScreen
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec
from tui2048.ui.widgets.lists import ChoiceList, Filter, passes

_WITH_YEAR, _WIDE = 38, 70
_ORDERS: dict[str, Callable[[Summary], int | str] | None] = {
    "Played": None,
    "Game": game_name,
    "Score": attrgetter("score"),
    "Tile": attrgetter("top_tile"),
    "Moves": attrgetter("moves"),
}
"""The columns, and what each sorts by. The listing comes in the order played."""


class GamesScreen(ListingSheet[Game], Filtered[Game]):
    """Its result is a game to play."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("b", "replay"),
        ("z", "review"),
        ("delete,backspace", "delete"),
        ("<", "next_order(-1)"),
        (">", "next_order(1)"),
        ("g", "back"),
    ]

    def __init__(self, session: Session, seat: Seat, appearance: Appearance) -> None:
        super().__init__(session)
        self._seat, self._appearance = seat, appearance
        self._all: list[Summary] = []
        self._games: list[Summary] = []
        self._complete = False
        self._order, self._reversed = "Played", False
        self._width = self.app.size.width
        self.filter, self.choices = Filter(), ChoiceList(pick_at_once=False)
        self.titles = Static(id="titles")

    def compose(self) -> ComposeResult:
        self.list_games()
        yield from (self.heading, self.filter, self.titles, self.choices)
        yield ButtonRow(
            ButtonSpec("resume", "Resume", "enter"),
            ButtonSpec("replay", "Replay", "b"),
            ButtonSpec("review", "Review", "z"),
            ButtonSpec("delete", "Delete", "del"),
            ButtonSpec("back", "Back", "esc"),
        )

    def show(self, listing: Listing) -> None:
        self._all, self._complete = listing.games, listing.complete
        self._fill(self.choices.highlighted or 0)

    def on_resize(self, event: events.Resize) -> None:
        if self._width != event.size.width:
            self._width = event.size.width
            self._fill(self.choices.highlighted or 0)

    def finds(self, text: str) -> bool:
        return any(_passes(game, text) for game in self._all)

    def on_input_changed(self) -> None:
        self._fill()

    def action_sort(self, column: str) -> None:
        self._order, self._reversed = column, column == self._order and not self._reversed
        self._fill()

    def action_next_order(self, step: int) -> None:
        columns = list(_ORDERS)
        self.action_sort(columns[(columns.index(self._order) + step) % len(columns)])

    def _fill(self, index: int = 0) -> None:
        games = self._all
        if self.filter.value:
            games = [game for game in games if _passes(game, self.filter.value)]
        if key := _ORDERS[self._order]:
            games = sorted(games, key=key, reverse=self._order != "Game")
        self._games = games = games[::-1] if self._reversed else games
        rows = (self._row(*_cells(game, self._width)) for game in games)
        self.choices.show((Option(Content(" ".join(row))) for row in rows), index)
        arrow = "↑" if self._reversed != (self._order == "Game") else "↓"
        titles = self._row(*[column + arrow * (column == self._order) for column in _ORDERS])
        links = (
            Content.styled(f"{title} ", f"@click=screen.sort('{column}')")
            for title, column in zip(titles[:-1], _ORDERS, strict=False)
        )
        count = f"{len(games):,} of " * bool(self.filter.value) + f"{len(self._all):,}"
        self.heading.update(f"Games: {count}{'' if self._complete else ' so far…'}", layout=False)
        self.titles.update(Content().join(links), layout=False)

    def _row(
        self, when: str, name: str, score: str, tile: str, moves: str, marks: str = ""
    ) -> list[str]:
        if self._width >= _WIDE:
            return [
                pad(when, 16),
                pad(name, 16),
                score.rjust(7),
                tile.rjust(6),
                moves.rjust(7),
                f" {marks}",
            ]
        return [
            pad(when, 10 if self._width >= _WITH_YEAR else 5),
            pad(name, 7),
            score.rjust(7),
            tile.rjust(5),
            marks,
        ]

    @property
    def _game(self) -> Summary | None:
        return None if self.choices.highlighted is None else self._games[self.choices.highlighted]

    def on_option_list_option_selected(self) -> None:
        self.action_resume()

    def action_resume(self) -> None:
        if self._game is not None:
            with self.session.notices.of_problems():
                self.dismiss(self.session.shelf.resume(self._game.id))

    def action_replay(self) -> None:
        self._look_back(ReplayScreen)

    def action_review(self) -> None:
        from tui2048.ui.screens.review import ReviewScreen  # Late, as it brings in the engines.

        if self._game is not None:
            self._look_back(partial(ReviewScreen, self._game.id))

    def _look_back(self, screen: Callable[[Timeline, Session, Appearance], Sheet[Game]]) -> None:
        def play(game: Game | None) -> None:
            if game is not None:
                self.dismiss(game)

        if self._game is not None:
            with self.session.notices.of_problems():
                timeline = self.session.shelf.timeline(self._game.id)
                self.app.push_screen(screen(timeline, self.session, self._appearance), play)

    def action_delete(self) -> None:
        if (game := self._game) is None:
            return

        def delete(yes: bool | None) -> None:
            if yes:
                with self.session.notices.of_problems():
                    self._seat.delete(game.id)
                self.list_games()

        question = (
            f"Delete the {game_name(game)} game of {local_time(game.updated)}, with its score of "
            f"{game.score:,}? It cannot be brought back."
        )
        self.app.push_screen(Confirm("Delete", question), delete)


def _passes(game: Summary, wanted: str) -> bool:
    return passes(" ".join(_cells(game, _WIDE)), wanted)


def _cells(game: Summary, width: int) -> tuple[str, ...]:
    when, score = local_time(game.updated), compact(game.score, 7)
    if width >= _WIDE:
        tile, moves = abbreviate(game.top_tile, 6), compact(game.moves, 7)
        return when, game_name(game), score, tile, moves, outcome(game)
    name = "daily" if game.daily else "retry" if game.retry else game.variant
    day = when[:10] if width >= _WITH_YEAR else when[5:10]
    return day, name, score, abbreviate(game.top_tile, 5), "", "*" * game.assisted
