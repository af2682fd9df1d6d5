"""Every game that was played."""

from collections.abc import Mapping
from typing import ClassVar

from textual.geometry import Region

from tui2048.play.words import local_time, outcome
from tui2048.render.canvas import Canvas, Span, pad
from tui2048.render.numerals import abbreviate, compact
from tui2048.storage.library import Listing
from tui2048.storage.summary import Summary
from tui2048.ui.screens.base import Places, Sheet
from tui2048.ui.screens.dialogs import Confirm
from tui2048.ui.screens.replay import ReplayScreen
from tui2048.ui.widgets.buttons import Button
from tui2048.ui.widgets.text import ListView

_WIDE = 70


class GamesScreen(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {
        "enter": "resume",
        "b": "replay",
        "z": "review",
        "delete": "delete",
        "backspace": "delete",
        "g": "back",
    }

    def __init__(self) -> None:
        super().__init__("Games")
        self._games: list[Summary] = []
        self.scroller = self.list = ListView(
            self._spell, lambda: None, lambda: self.perform("resume")
        )
        self.parts.append(self.list)
        self.buttons.show(
            [
                Button("resume", "Resume", "enter"),
                Button("replay", "Replay", "b"),
                Button("review", "Review", "z"),
                Button("delete", "Delete", "del"),
                Button("back", "Back", "esc"),
            ]
        )
        self.host.list_games(self._show)

    def _show(self, listing: Listing) -> None:
        self._games = listing.games
        self.session.notices.add(*listing.problems)
        self.heading = f"Games: {len(listing.games):,}" + ("" if listing.complete else " so far…")
        self.list.show(listing.games, self.list.index)
        self.redraw()

    def body_places(self, body: Region) -> Places:
        return {self.list: body.shrink((1, 0, 0, 0))}

    def paint_ground(self, canvas: Canvas) -> None:
        super().paint_ground(canvas)
        area = self.list.area
        wide = area.width >= _WIDE
        titles = _row("Played", "Variant", "Score", "Tile", "Moves", "", wide=wide)
        canvas.write(area.x + 1, area.y - 1, Span(titles, canvas.palette.muted, bold=True))

    def _spell(self, index: int, width: int) -> str:
        game, wide = self._games[index], self.list.area.width >= _WIDE
        return _row(
            local_time(game.updated)[: None if wide else 10],
            game.variant,
            compact(game.score, 7),
            abbreviate(game.top_tile, 6 if wide else 4),
            compact(game.moves, 6),
            outcome(game) if wide else "*" * game.assisted,
            wide=wide,
        )

    def perform(self, action: str) -> None:
        if action == "back" or not self._games:
            super().perform(action)
            return
        game = self._games[self.list.index]
        if action == "resume":
            self.host.show_game(self.session.shelf.resume(game.id))
        elif action == "delete":
            question = (
                f"Delete the {game.variant} game of {local_time(game.updated)}, with its score of "
                f"{game.score:,}? It cannot be brought back."
            )
            self.host.open(Confirm("Delete", question, lambda: self._delete(game)))
        elif action == "replay":
            self.host.open(ReplayScreen(self.session.shelf.timeline(game.id)))
        elif action == "review":
            from tui2048.ui.screens.review import ReviewScreen

            self.host.open(ReviewScreen(self.session.shelf.timeline(game.id)))

    def _delete(self, game: Summary) -> None:
        self.seat.delete(game.id)
        self.host.list_games(self._show)


def _row(
    when: str, variant: str, score: str, tile: str, moves: str, marks: str, *, wide: bool
) -> str:
    if wide:
        return f"{when:<17} {pad(variant, 9)} {score:>7} {tile:>6} {moves:>6}  {marks}"
    return f"{when:<10} {pad(variant, 7)} {score:>7} {tile:>4} {marks}"
