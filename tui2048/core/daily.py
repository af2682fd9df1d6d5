"""The daily game: the classic rules, with the UTC date as the seed."""

from time import gmtime, strftime

from tui2048.core.events import Started
from tui2048.core.variant import CLASSIC

DAILY_PREFIX = "daily-"

_GRACE = 60
"""The first release chose the seed a moment before it started the game, maybe across midnight."""


def daily_seed(time: float) -> str:
    return DAILY_PREFIX + strftime("%Y-%m-%d", gmtime(time))


def is_daily(started: Started) -> bool:
    """Whether this is the player's own daily game, of the date on which it began."""
    return (
        started.seed.startswith(DAILY_PREFIX)
        and started.seed in (daily_seed(started.time), daily_seed(max(0, started.time - _GRACE)))
        and started.variant == CLASSIC
        and not (started.custom or started.imported or started.practice)
    )
