"""What the commands share: options and output."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tui2048.core.text import clean


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="an id or its start (default: the last game played)"
    )


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def print_json(data: object, default: Callable[[Any], object] | None = None) -> None:
    print(json.dumps(data, default=default))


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
