"""What the commands on stored games share."""

from tui2048.cli.common import warn
from tui2048.storage.library import Library
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.summary import Summary


def read_game(wanted: str | None) -> GameLog:
    """Read a game without changing it or making it the last one played."""
    library = Library(Paths.find())
    log = library.read(library.find(wanted))
    if log.damage:
        warn(f"{log.path} is damaged ({log.damage}); using the moves before that line")
    elif log.torn:
        warn(f"{log.path}: the last line is cut off; using the moves before it")
    return log


def list_games() -> list[Summary]:
    listing = Library(Paths.find()).listing()
    warn(*listing.problems)
    return listing.games
