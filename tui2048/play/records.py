"""Bests and statistics, derived from the games. Imported games are not the player's."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tui2048.storage.summary import Summary


class Record(NamedTuple):
    """How the assisted, or the unassisted, games of one variant went."""

    games: int
    wins: int
    best: int
    top_tiles: dict[int, int]
    """How many games had each top tile, lowest first."""
    scores: list[int]
    """Oldest first."""

    @property
    def mean_score(self) -> int:
        return sum(self.scores) // max(1, self.games)


class VariantStats(NamedTuple):
    unassisted: Record
    assisted: Record


def best_score(games: Iterable[Summary], variant: str, *, assisted: bool) -> int:
    """Points scored before a game's first assist count toward the unassisted best."""
    own = (game for game in games if game.variant == variant and not game.imported)
    if assisted:
        return max((game.high_score for game in own if game.assisted), default=0)
    return max((game.unassisted_score for game in own), default=0)


def statistics(games: Iterable[Summary]) -> dict[str, VariantStats]:
    """By variant, the most played first. A game in which no move was made does not count."""
    by_variant: dict[str, list[Summary]] = {}
    for game in sorted(games, key=lambda game: game.started):
        if game.played and not game.imported:
            by_variant.setdefault(game.variant, []).append(game)
    return {
        variant: VariantStats(_record(played, assisted=False), _record(played, assisted=True))
        for variant, played in sorted(by_variant.items(), key=lambda item: -len(item[1]))
    }


def _record(played: list[Summary], *, assisted: bool) -> Record:
    games = [game for game in played if game.assisted == assisted]
    return Record(
        games=len(games),
        wins=sum(game.won for game in games),
        best=best_score(played, played[0].variant, assisted=assisted),
        top_tiles=dict(sorted(Counter(game.top_tile for game in games).items())),
        scores=[game.score for game in games],
    )
