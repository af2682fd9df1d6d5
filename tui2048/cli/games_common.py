"""What the commands on stored games share."""

from tui2048.cli.common import warn
from tui2048.core.variant import Variant
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.storage.library import Library
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings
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


def choose_engine(catalog: Catalog, name: str | None, variant: Variant) -> HintEngine:
    """The engine that was named, or else the one that the game would use."""
    if name:
        return catalog.engine(name, variant)
    return catalog.preferred_engine(load_settings(Paths.find().settings)[0].engine, variant)
