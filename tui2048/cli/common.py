"""What the commands share: options, output, and opening the player's things."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence

from tui2048.core.text import clean
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="an id or its start (default: the last game played)"
    )


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def print_json(data: object) -> None:
    print(json.dumps(data))


def print_table(rows: Iterable[Sequence[object]], align: str) -> None:
    """Print rows in columns. `align` has a `<` or a `>` for each column."""
    cells = [[clean(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = zip(row, align, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in padded).rstrip())


def warn(*messages: object) -> None:
    for message in messages:
        print(f"tui2048: {clean(message)}", file=sys.stderr)


def load_catalog() -> Catalog:
    """Load the enabled plugins, and report those that fail."""
    paths = Paths.find()
    settings, problems = load_settings(paths.settings)
    catalog = Catalog(find_sources(paths), settings.disabled_plugins)
    warn(*problems, *catalog.problems)
    return catalog
