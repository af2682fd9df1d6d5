"""`tui2048 stats`"""

import argparse

from tui2048.cli.common import add_json_option, print_json
from tui2048.cli.stored import list_games
from tui2048.play.records import Record, statistics
from tui2048.play.words import plural
from tui2048.render.charts import BARS, sparkline

_CHART_WIDTH = 40
_FIELDS = ("games", "wins", "best", "top_tiles", "scores")


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    listing = list_games()
    stats = {variant: both._asdict() for variant, both in statistics(listing.games).items()}
    if arguments.json:
        print_json(
            {
                variant: {kind: _as_json(record) for kind, record in both.items()}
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
    if sections or not listing.problems:
        print("\n\n".join(sections) or "No games yet.")


def _as_json(record: Record) -> dict[str, object]:
    return {field: getattr(record, field) for field in _FIELDS}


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
    return "\n".join(lines)
