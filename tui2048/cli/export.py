"""`tui2048 export`"""

import argparse
import sys

from tui2048.cli.common import add_game_argument
from tui2048.cli.stored import read_game
from tui2048.storage.exchange import export_game


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    sys.stdout.buffer.write(export_game(read_game(arguments.game)))
