"""The daily game: the classic rules, with the UTC date as the seed."""

from time import gmtime, strftime

from tui2048.core.events import Started
from tui2048.core.variant import CLASSIC

DAILY_PREFIX = "daily-"

_SECRET_MARK = "+secret:"
"""A server's daily seed goes on after the date, so that only the server knows the tiles."""

_GRACE = 60
"""The first release chose the seed a moment before it started the game, maybe across midnight."""


def utc_date(time: float) -> str:
    return strftime("%Y-%m-%d", gmtime(time))


def daily_seed(time: float, secret: str = "") -> str:
    return DAILY_PREFIX + utc_date(time) + (secret and _SECRET_MARK + secret)


def date_in(seed: str) -> str:
    """The date of a daily game's seed, and nothing else of it."""
    return seed.removeprefix(DAILY_PREFIX).partition(_SECRET_MARK)[0]


def is_daily(started: Started) -> bool:
    """Whether this is the player's own daily game, of the date on which it began."""
    return (
        started.seed.startswith(DAILY_PREFIX)
        and date_in(started.seed) in map(utc_date, (started.time, max(0, started.time - _GRACE)))
        and started.variant == CLASSIC
        and not (started.custom or started.imported or started.practice)
    )
