"""Bests and statistics, derived from the games. Imported games are not the player's."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tui2048.storage.listing import latest_possible_time, own_by_variant
from tui2048.storage.summary import Summary

RECENT = 20


class Record(NamedTuple):
    """How the assisted, or the unassisted, games of one variant went."""

    games: int
    wins: int
    best: int
    top_tiles: dict[int, int]
    """How many games had each top tile, lowest first."""
    scores: list[int]
    """Oldest first."""
    finished: int = 0
    """How many games were won or are over."""
    mean_score: int = 0
    """Of the finished games."""
    recent_tiles: tuple[int, ...] = ()
    """The top tiles of the latest finished games that began at an opening."""

    @property
    def reached(self) -> dict[int, float]:
        """The share of those that reached each tile, from the highest that all of them did."""
        tops, shares = self.recent_tiles, {}
        tile = min(tops, default=1)
        while tile <= max(tops, default=0):
            shares[tile] = sum(top >= tile for top in tops) / len(tops)
            tile *= 2
        return shares


class VariantStats(NamedTuple):
    unassisted: Record
    assisted: Record


def best_score(games: Iterable[Summary], variant: str, *, assisted: bool) -> int:
    """Points scored before a game's first assist count toward the unassisted best."""
    own = (game for game in games if game.variant == variant and not game.imported)
    if assisted:
        return max((game.high_score for game in own if game.assisted), default=0)
    return max((game.unassisted_score for game in own), default=0)


def bests(games: Iterable[Summary]) -> dict[tuple[str, bool], int]:
    """`best_score` for each variant, assisted and not."""
    return {
        (variant, assisted): best_score(played, variant, assisted=assisted)
        for variant, played in own_by_variant(games).items()
        for assisted in (False, True)
    }


def oldest_first(games: Iterable[Summary]) -> list[Summary]:
    now = latest_possible_time()
    return sorted(games, key=lambda game: (game.started <= now, game.started))


def statistics(games: Iterable[Summary]) -> dict[str, VariantStats]:
    """By variant, the most played first. A game in which no move was made does not count."""
    by_variant = own_by_variant(game for game in oldest_first(games) if game.played)
    return {
        variant: VariantStats(_record(played, assisted=False), _record(played, assisted=True))
        for variant, played in sorted(by_variant.items(), key=lambda item: -len(item[1]))
    }


def _record(played: list[Summary], *, assisted: bool) -> Record:
    games = [game for game in played if game.assisted == assisted]
    finished = [game for game in games if game.over or game.won]
    finals = [game.score if game.over else game.high_score for game in finished]
    return Record(
        games=len(games),
        wins=len({game.origin for game in games if game.won}),
        best=best_score(played, played[0].variant, assisted=assisted),
        top_tiles=dict(sorted(Counter(game.top_tile for game in games).items())),
        scores=[game.score for game in games],
        finished=len(finals),
        mean_score=sum(finals) // max(1, len(finals)),
        recent_tiles=tuple(game.top_tile for game in finished if not game.custom)[-RECENT:],
    )
