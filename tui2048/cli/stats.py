"""`tui2048 stats`"""

import argparse
import time

from tui2048.cli.common import add_json_option, print_json
from tui2048.cli.stored import list_games
from tui2048.core.variant import CLASSIC
from tui2048.engines.kept_reviews import kept_reviews
from tui2048.play.progress import DailyStreak, accuracies, daily_streak, describe_accuracy
from tui2048.play.records import Record, statistics
from tui2048.play.words import plural
from tui2048.render.charts import BARS, sparkline
from tui2048.storage.paths import Paths

_CHART_WIDTH = 40
_FIELDS = ("games", "wins", "best", "top_tiles", "scores")


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    listing = list_games()
    stats = {variant: both._asdict() for variant, both in statistics(listing.games).items()}
    reviewed = accuracies(listing.games, kept_reviews(Paths.find()))
    streak = daily_streak(listing.games, time.time())
    if arguments.json:
        print_json(
            {
                variant: {kind: _as_json(record) for kind, record in both.items()}
                | {
                    "recent": {kind: _recent_as_json(record) for kind, record in both.items()},
                    "accuracy": reviewed.get(variant, {}),
                    "streak": _streak_as_json(streak) if variant == CLASSIC.name else None,
                }
                for variant, both in stats.items()
            }
        )
        return
    sections = [
        _section(f"{variant}, {kind}", record)
        for variant, both in stats.items()
        for kind, record in both.items()
        if record.games or record.best
    ]
    if sections:
        sections += [
            _accuracy_section(variant, engine, series)
            for variant, by_engine in reviewed.items()
            for engine, series in by_engine.items()
        ] or ["Accuracy: no reviews yet. Run tui2048 review after a game."]
        sections.append(f"Daily streak: {streak.words}.")
    if sections or not listing.problems:
        print("\n\n".join(sections) or "No games yet.")


def _as_json(record: Record) -> dict[str, object]:
    return {field: getattr(record, field) for field in _FIELDS}


def _recent_as_json(record: Record) -> dict[str, object]:
    return {"games": len(record.recent_tiles), "reached": record.reached}


def _streak_as_json(streak: DailyStreak) -> dict[str, int]:
    return {"current": streak.current, "longest": streak.longest}


def _accuracy_section(variant: str, engine: str, series: list[float]) -> str:
    chart = sparkline(series[-_CHART_WIDTH:], _CHART_WIDTH, top=100)
    return f"{variant}, accuracy by {engine}: {describe_accuracy(series)}\n   games {chart}"


def _section(title: str, record: Record) -> str:
    lines = [
        f"{title}: {plural(record.games, 'game')}, {plural(record.wins, 'win')}, "
        f"best {record.best:,}"
        + ("" if record.games else " (scored before an assist)")
        + (
            f", mean {record.mean_score:,} of {record.finished:,} finished"
            if record.finished
            else ""
        )
    ]
    for tile, count in record.top_tiles.items():
        length = max(1, count * _CHART_WIDTH // max(record.top_tiles.values()))
        lines.append(f"{tile:>8} {BARS[-1] * length} {count}")
    if record.scores:
        lines.append(f"  scores {sparkline(record.scores, _CHART_WIDTH)}")
    if record.reached:
        shares = ", ".join(f"{tile} in {share:.0%}" for tile, share in record.reached.items())
        lines.append(f"  last {len(record.recent_tiles)} finished reached {shares}")
    return "\n".join(lines)
