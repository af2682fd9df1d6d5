"""Lists of games: their order, and which of thousands to keep at hand."""

import time
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from tui2048.storage.summary import Summary

PAGE = 256
"""How many games can be looked at without the player noticing."""


class Listing(NamedTuple):
    games: list[Summary]
    """Most recently played first."""
    problems: list[str]
    complete: bool
    copies: Mapping[str, str] = {}
    """The logs that are left out because a listed game holds all their moves, with its id."""
    representative: bool = True
    """Whether it surely has every game that `essentials` would pick from a complete list."""


def recency(game: Summary, written: float, now: float) -> tuple[float, float, str]:
    """A key to sort games by, given when the file was `written`.

    A time that is still to come was taken from a wrong clock, and says nothing of the order.
    """
    believed = game.updated if game.updated <= now else written if written <= now else 0
    return believed, game.updated, game.id


def latest_possible_time() -> float:
    """Now, with room for rounding and for file systems that keep time in steps of two seconds."""
    return time.time() + 2


def own_by_variant(games: Iterable[Summary]) -> dict[str, list[Summary]]:
    """Imported games are not the player's own."""
    by_variant: dict[str, list[Summary]] = {}
    for game in games:
        if not game.imported:
            by_variant.setdefault(game.variant, []).append(game)
    return by_variant


def essentials(games: list[Summary]) -> set[str]:
    """The ids of the latest page, and for each variant of its latest game and its bests."""
    chosen = games[:PAGE]
    for own in own_by_variant(games).values():
        chosen.append(own[0])
        chosen.append(max(own, key=attrgetter("unassisted_score")))
        chosen.append(max(own, key=attrgetter("assisted", "high_score")))
    return {game.id for game in chosen}
