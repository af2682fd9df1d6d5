"""`tui2048 import`"""

import argparse
import sys
from pathlib import Path

from tui2048.cli.engine_options import open_session
from tui2048.cli.stored import open_library
from tui2048.core.variant import Variant
from tui2048.storage.exchange import import_game
from tui2048.storage.files import check_size, naming
from tui2048.storage.fold import MAX_LOG_BYTES
from tui2048.storage.formats.recognise import read_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="an exported game, a 2048verse replay, a game shared from the Android app "
        "or the web game's saved state; - for standard input",
    )


def run(arguments: argparse.Namespace) -> None:
    piped = arguments.file == "-"
    with naming("standard input" if piped else arguments.file):
        with sys.stdin.buffer if piped else Path(arguments.file).open("rb") as file:
            content = file.read(MAX_LOG_BYTES + 1)
        check_size(len(content), MAX_LOG_BYTES)
        id, new = import_game(open_library(), read_game(content, _variant_for))
    print(f"Imported game {id}." if new else f"Game {id} is already here.")


def _variant_for(rows: int, cols: int) -> Variant:
    return open_session().catalog.variant_for(rows, cols)
