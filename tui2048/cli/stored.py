"""What the commands on stored games share."""

from tui2048.cli.common import warn
from tui2048.storage.library import Library
from tui2048.storage.listing import Listing
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths


def open_library() -> Library:
    library = Library(Paths.find())
    warn(*(f"game {log.id} has moves that still cannot be saved" for log in library.reclaim()))
    return library


def read_game(wanted: str | None, library: Library | None = None) -> GameLog:
    """Read a game without changing it or making it the last one played."""
    library = library or open_library()
    log = library.read(library.find(wanted))
    if log.damage:
        warn(f"{log.path} is damaged ({log.damage}); using the moves before that line")
    elif log.torn:
        warn(f"{log.path}: the last line is cut off; using the moves before it")
    return log


def list_games(library: Library | None = None) -> Listing:
    listing = (library or open_library()).index.listing()
    warn(*listing.problems)
    return listing
