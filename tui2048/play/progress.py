"""Whether the player is getting better, and keeping at it. Imported games are not theirs."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import count
from statistics import fmean
from typing import NamedTuple

from tui2048.core.daily import daily_seed, date_in
from tui2048.engines.kept_reviews import KeptReview
from tui2048.play.records import oldest_first
from tui2048.play.words import plural
from tui2048.storage.summary import Summary

ByEngine = dict[str, list[float]]
"""Accuracies, from the oldest game on. Engines grade differently, so each has its own."""


class DailyStreak(NamedTuple):
    days_ago: frozenset[int]
    """The UTC dates whose daily game got a move, counted back from today."""

    @property
    def current(self) -> int:
        """Today is not missed until it is over."""
        return self._run(0) or self._run(1)

    @property
    def longest(self) -> int:
        ends = (ago for ago in self.days_ago if ago - 1 not in self.days_ago)
        return max(map(self._run, ends), default=0)

    @property
    def words(self) -> str:
        return f"{plural(self.current, 'day')}, longest {self.longest:,}"

    def _run(self, end: int) -> int:
        return next(length for length in count() if end + length not in self.days_ago)


def daily_streak(games: Iterable[Summary], now: float) -> DailyStreak:
    today = _day(daily_seed(now))
    days_ago = (today - _day(game.seed) for game in games if game.daily and game.played)
    return DailyStreak(frozenset(ago for ago in days_ago if ago >= 0))


def _day(seed: str) -> int:
    return date.fromisoformat(date_in(seed)).toordinal()


def accuracies(games: Iterable[Summary], reviews: Iterable[KeptReview]) -> dict[str, ByEngine]:
    """By variant."""
    kept = {review.game_id: review for review in reviews}
    found: dict[str, ByEngine] = {}
    for game in oldest_first(game for game in games if game.id in kept and not game.imported):
        _, engine, _, accuracy, *_ = kept[game.id]
        if accuracy is not None:
            found.setdefault(game.variant, {}).setdefault(engine, []).append(accuracy)
    return found


def describe_accuracy(series: Sequence[float]) -> str:
    return f"{series[-1]:.0f}% last, mean {fmean(series):.0f}% of {plural(len(series), 'game')}"
