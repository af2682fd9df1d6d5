"""Where the game is played, and what is allowed there."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from tui2048.core.board import Board
from tui2048.core.daily import daily_seed
from tui2048.core.rules import State
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.loaded import Loaded

if TYPE_CHECKING:
    from tui2048.play.club import Club


class Venue:
    """The player's own machine, where anything goes. A server overrides all of this."""

    absent: tuple[str, ...] = ("top", "name")
    """The rows of the table of actions that are not on offer."""
    elsewhere = "see tui2048 --help for its option or command"
    """Where to find what plain mode lacks."""
    ready_plugins: Collection[Loaded] = ()
    """Bundled plugins that need not be loaded again."""

    @property
    def club(self) -> Club:
        """Only the rows `top` and `name` ask for it."""
        raise NotImplementedError

    @property
    def crowded(self) -> bool:
        """Whether so many others are playing that there is no time to animate."""
        return False

    def greeting(self) -> str:
        """What plain mode says first, if anything."""
        return ""

    def asks_name(self) -> bool:
        """Whether the player has yet to choose one."""
        return False

    def seed(self) -> str:
        return os.urandom(8).hex()

    def daily_seed(self, time: float) -> str:
        return daily_seed(time)

    def branch_seed(self, state: State) -> str:
        """The seed of a game that starts at a position of this one, or raise `Problem`."""
        return state.started.seed

    def is_ranked(self, state: State) -> bool:
        """Whether this game's next moves would count on a leaderboard."""
        return False

    def check_review(self, state: State) -> None:
        """Raise `Problem` if the game may not be reviewed yet."""

    def bars_advice(self, board: Board) -> bool:
        """Whether advice on this position would help in a game that is ranked."""
        return False

    def make_room(self, size: int) -> None:
        """Raise `Problem` if about so many more bytes may not be stored."""

    def limit_engines(self, catalog: Catalog) -> None:
        """Have the catalog's engines keep to any limit on their processes."""

    def public(self, message: str) -> str:
        """As much of a notice or an error as the player may be told, which may be nothing."""
        return message
