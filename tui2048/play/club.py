"""The others who play on a server: the leaderboard, and the player's name on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from rich.cells import cell_len

from tui2048.core.timeline import Timeline
from tui2048.render.canvas import pad

NAME_CELLS = 20
_LINES_SHOWN = 10


class Standing(NamedTuple):
    """One player's best game in one table."""

    place: int
    name: str
    score: int
    top_tile: int
    moves: int
    own: bool
    sealed: str
    """Why it cannot be replayed yet, or nothing if it can."""
    game: tuple[str, str]
    """Whose it is and its id, for `Club.replay`. Neither is for showing."""


class Table(NamedTuple):
    name: str
    """A date or a variant."""
    rows: Sequence[Standing]
    """The leaders, and then the player if they are further down."""


class Standings(NamedTuple):
    today: Table
    yesterday: Table
    all_time: Sequence[Table]


class Club(Protocol):
    name: str

    def rename(self, wanted: str) -> None:
        """Raise `Problem` if the name is unfit or taken."""

    def standings(self) -> Standings:
        """This can take long, and may be called from any thread. It may raise `Problem`."""

    def replay(self, standing: Standing) -> Timeline:
        """The moves that were ranked, or raise `Problem`."""


def standings_lines(standings: Standings) -> Iterator[str]:
    yield from _table_lines(f"Daily game of {standings.today.name} (UTC)", standings.today)
    for table in standings.all_time:
        yield ""
        yield from _table_lines(f"All time: {table.name}", table)


def _table_lines(title: str, table: Table) -> Iterator[str]:
    yield title
    rows = [row for at, row in enumerate(table.rows) if at < _LINES_SHOWN or row.own]
    if not rows:
        yield "Nobody yet."
    width = max((cell_len(row.name) for row in rows), default=0)
    for row in rows:
        figures = f"{row.score:>9,} points, top tile {row.top_tile}"
        yield f"{row.place:>3}. {pad(row.name, width)} {figures}{' (you)' * row.own}"
