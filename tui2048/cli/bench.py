"""`tui2048 bench`"""

import argparse
import os
from typing import Any

from tui2048.cli.common import add_json_option, print_json, print_table, warn
from tui2048.cli.engine_options import (
    add_engine_option,
    add_ms_option,
    between,
    choose_engine,
    open_session,
    progress_bar,
)
from tui2048.core.board import is_tile
from tui2048.core.text import Problem
from tui2048.engines.bench import Bench, summarise
from tui2048.engines.selfplay import Terms

MAX_GAMES, MAX_JOBS = 10_000_000, 256


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_engine_option(parser)
    add("--games", type=between(int, 1, MAX_GAMES), default=10, metavar="N", help="default: 10")
    add("--variant", default="classic", metavar="NAME", help="default: classic")
    add("--seed", default="bench", metavar="TEXT", help="game n has the seed TEXT-n")
    add_ms_option(parser, 5)
    add("--jobs", type=between(int, 1, MAX_JOBS), metavar="N", help="default: one for each core")
    add(
        "--random",
        type=between(float, 0, 1),
        default=0,
        metavar="P",
        help="play this share of the moves at random, such as 0.05",
    )
    add("--until", type=int, metavar="TILE", help="stop each game when it has this tile")
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.until is not None and not is_tile(arguments.until):
        raise Problem(f"--until: expected a tile, such as 2048, got {arguments.until}")
    session = open_session()
    catalog = session.catalog
    variant = catalog.variant_called(arguments.variant)
    engine = choose_engine(session, arguments.engine, variant)
    terms = Terms(variant, arguments.ms, arguments.random, arguments.until)
    games, status = arguments.games, 0
    bench = Bench(catalog, engine, terms, min(arguments.jobs or _cores(), games))
    try:
        with progress_bar(engine.name) as show:
            bench.run(
                arguments.seed,
                games,
                lambda done, moves: show(done, games, f"{done}/{games} games, {moves:,} moves"),
            )
    except KeyboardInterrupt:
        warn(f"interrupted after {len(bench.finished)} of {games} games")
        status = 130
    if bench.finished:
        report = {"engine": engine.name, "variant": variant.name, **summarise(bench.finished)}
        (print_json if arguments.json else _print_report)(report)
    return status


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _print_report(report: dict[str, Any]) -> None:
    mean = f"{report['mean_score']:,.0f}"
    if report["interval_95"]:
        mean += " (95% interval {:,.0f} to {:,.0f})".format(*report["interval_95"])
    reached = report["reached"]
    always = max(tile for tile, share in reached.items() if share == 1)
    rows = [
        ("engine", report["engine"]),
        ("variant", report["variant"]),
        ("games", f"{report['games']:,}"),
        ("mean score", mean),
        ("median score", f"{report['median_score']:,.0f}"),
        (
            "time per move",
            "{ms_per_move:.3f} ms ({cpu_ms_per_move:.3f} ms of CPU)".format(**report),
        ),
    ]
    for tile, (low, high) in report["reached_interval_95"].items():
        if tile >= always:
            rows.append((f"reached {tile}", f"{reached[tile]:.1%} ({low:.1%} to {high:.1%})"))
    print_table(rows, "<<")
