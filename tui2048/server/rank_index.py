"""The SQLite index of every player's ranked games. It follows the logs whenever it is read."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from tui2048.core.board import Board
from tui2048.core.text import Problem
from tui2048.engines.counsel import mirror_images
from tui2048.play.daily import daily_date
from tui2048.server.folder import Folder
from tui2048.server.names import NAME_FILE, name_of
from tui2048.server.ranking import ranked_part
from tui2048.server.seeds import Seeds
from tui2048.storage.entries import stored_ids
from tui2048.storage.files import look_at, naming
from tui2048.storage.ids import short_hash
from tui2048.storage.paths import Paths

T = TypeVar("T")

_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS players (player PRIMARY KEY, stamp, name);
CREATE TABLE IF NOT EXISTS games (
    player, id, stamp, variant, day, score, top_tile, moves, updated, over, position,
    PRIMARY KEY (player, id)
);
"""
_STAMPS = "SELECT player, stamp FROM players WHERE player = :only OR :only IS NULL"
_UNRANKED = ("", "", 0, 0, 0, 0, True, "")


def position_key(board: Board) -> str:
    """The same for a position and its mirror images."""
    return str(min(mirror_images(board)))


class RankIndex:
    """Any process may use it. Logs are folded outside transactions, so none holds up another."""

    def __init__(self, folder: Folder, secret: bytes) -> None:
        self._folder, self._secret = folder, secret
        self._secret_id = short_hash(secret)
        """Part of each game's stamp, because the secret decides which games are ranked."""

    def read(self, query: Callable[[sqlite3.Connection], T], only: str | None = None) -> T:
        """Bring everyone's games up to date, or `only` one player's, and run the query."""
        path = self._folder.leaderboard
        try:
            return self._read(query, only)
        except (sqlite3.Error, OSError, TypeError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Problem("The leaderboard is busy. Try again in a moment.") from None
        with naming(path):
            path.unlink(missing_ok=True)
            try:
                return self._read(query, only)
            except sqlite3.Error as error:
                raise Problem(str(error)) from None

    def check(self) -> None:
        """Look at every log, as files may have been changed by hand while the server was down."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._folder.leaderboard)) as db, db:
            db.execute("UPDATE players SET stamp = ''")
        self.read(lambda db: None)

    def _read(self, query: Callable[[sqlite3.Connection], T], only: str | None) -> T:
        with closing(sqlite3.connect(self._folder.leaderboard)) as db:
            db.executescript(_SCHEMA)
            known = dict(db.execute(_STAMPS, {"only": only}))
            players = [only] if only else self._folder.player_ids()
            for player in players:
                paths = Paths.under(self._folder.players / player)
                if (stamp := self._stamp(paths)) != known.get(player):
                    self._follow(db, player, paths, stamp)
            gone = [(player,) for player in known.keys() - players]
            with db:
                db.executemany("DELETE FROM players WHERE player = ?", gone)
                db.executemany("DELETE FROM games WHERE player = ?", gone)
            return query(db)

    def _follow(self, db: sqlite3.Connection, player: str, paths: Paths, stamp: str) -> None:
        known = dict(db.execute("SELECT id, stamp FROM games WHERE player = ?", [player]))
        stamps: dict[str, str] = {}
        with suppress(Problem):  # One folder that cannot be read must not hide everyone.
            stamps = {id: f"{self._secret_id} {look_at(paths.log(id))}" for id in stored_ids(paths)}
        changed = []
        for id in (id for id in stamps if id.isprintable() and stamps[id] != known.get(id)):
            with suppress(OSError):
                changed.append((player, id, stamps[id], *self._result(player, paths, id)))
        gone = [(player, id) for id in known.keys() - stamps]
        with db:
            db.executemany("DELETE FROM games WHERE player = ? AND id = ?", gone)
            db.executemany("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", changed)
            db.execute(
                "REPLACE INTO players VALUES (?, ?, ?)", [player, stamp, name_of(paths.data)]
            )

    def _result(self, player: str, paths: Paths, id: str) -> tuple[object, ...]:
        if (timeline := ranked_part(paths, id, Seeds(self._secret, player))) is None:
            return _UNRANKED
        state = timeline.state
        board, score, moves, _ = state.position
        figures = score, board.top_tile, moves, state.updated, state.over
        return state.started.variant.name, daily_date(state) or "", *figures, position_key(board)

    def _stamp(self, paths: Paths) -> str:
        """This changes with any move, because a game that gets one becomes the last played."""
        files = [paths.data / NAME_FILE, paths.games, paths.last_game]
        with suppress(OSError, ValueError):
            files.append(paths.log(paths.last_game.read_text().strip()))
        return str([look_at(file) for file in files])
