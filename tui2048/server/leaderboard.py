"""The leaderboard as one player sees it."""

import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from tui2048.core.board import Board
from tui2048.core.daily import utc_date
from tui2048.core.text import Problem, clean
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.play.club import Standing, Standings, Table
from tui2048.play.daily import daily_date
from tui2048.server.folder import Folder
from tui2048.server.rank_index import RankIndex, position_key
from tui2048.server.ranking import DAY, ranked_part
from tui2048.server.seeds import Seeds
from tui2048.storage.paths import Paths

LEADERS = 100

# With max(), SQLite takes the other columns from the row that has it.
_BESTS = """
SELECT variant, player, id, name, max(score) AS best, top_tile, moves, day, over
FROM games JOIN players USING (player)
WHERE score > 0 AND (day = :day OR :day IS NULL)
GROUP BY variant, player ORDER BY variant, best DESC, updated
"""
_IN_PLAY = """
SELECT 1 FROM games
WHERE player = ? AND position = ? AND score > 0 AND NOT over AND day IN ('', ?)
"""
_TODAYS = "Replays open once the day is over."
_UNFINISHED = "Its replay opens once the game is over."


class Leaderboard:
    def __init__(self, folder: Folder, secret: bytes, player: str) -> None:
        self._folder, self._secret, self._player = folder, secret, player
        self._index = RankIndex(folder, secret)

    def standings(self) -> Standings:
        return self._index.read(self._standings)

    def replay(self, standing: Standing) -> Timeline:
        """It goes by the log as it is now, and never by the index."""
        (player, id), timeline = standing.game, None
        with suppress(OSError):
            paths = Paths.under(self._folder.players / player)
            timeline = ranked_part(paths, id, Seeds(self._secret, player))
        if timeline is None:
            raise Problem("That game is no longer on the leaderboard.")
        state = timeline.state
        if sealed := self._sealed(player, daily_date(state), state.over, utc_date(time.time())):
            raise Problem(sealed)
        return timeline

    def is_in_play(self, board: Board) -> bool:
        """Whether a game of the player's that is still ranked stands at this position."""
        wanted = self._player, position_key(board), utc_date(time.time())
        return self._index.read(
            lambda db: db.execute(_IN_PLAY, wanted).fetchone() is not None, self._player
        )

    def _standings(self, db: sqlite3.Connection) -> Standings:
        now = time.time()
        today, yesterday = utc_date(now), utc_date(now - DAY)
        days = (
            self._table(day, db.execute(_BESTS, {"day": day}), today) for day in (today, yesterday)
        )
        by_variant = groupby(db.execute(_BESTS, {"day": None}), itemgetter(0))
        tables = {CLASSIC.name: Table(CLASSIC.name, [])}
        tables |= {name: self._table(name, rows, today) for name, rows in by_variant}
        return Standings(next(days), next(days), list(tables.values()))

    def _table(self, title: str, rows: Iterable[Any], today: str) -> Table:
        standings = [
            Standing(
                place,
                clean(name),
                int(score),
                int(top_tile),
                int(moves),
                player == self._player,
                self._sealed(player, day, over, today),
                (player, id),
            )
            for place, (_, player, id, name, score, top_tile, moves, day, over) in enumerate(
                rows, 1
            )
            if place <= LEADERS or player == self._player
        ]
        return Table(clean(title), standings)

    def _sealed(self, player: str, day: str | None, over: bool, today: str) -> str:
        """Why the game cannot be replayed yet. Players have seen their own tiles already."""
        if player == self._player:
            return ""
        if day:
            return _TODAYS if day >= today else ""
        return "" if over else _UNFINISHED
