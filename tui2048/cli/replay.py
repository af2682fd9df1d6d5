"""`tui2048 replay`"""

import argparse

from tui2048.cli.closing import play_and_close
from tui2048.cli.common import add_game_argument
from tui2048.cli.fullscreen import has_terminal, run_full_screen
from tui2048.cli.stored import read_game
from tui2048.core.rules import Position
from tui2048.play.session import Session
from tui2048.play.words import board_lines
from tui2048.plugin import debug
from tui2048.storage.paths import Paths


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--plain", action="store_true", help="print every position instead")


def run(arguments: argparse.Namespace) -> int:
    log = read_game(arguments.game)
    if not arguments.plain and has_terminal():
        debug.use_log((paths := Paths.find()).debug_log)
        session = Session(paths)
        return play_and_close(session, lambda: run_full_screen(session, log.timeline))
    title = "Opening"
    for position, direction in log.timeline.moves():
        _print(title, position)
        title = f"Move {position.moves + 1}: {direction}"
    _print(title, log.timeline.state.position)
    return 0


def _print(title: str, position: Position) -> None:
    print("\n".join([f"{title}. Score {position.score}.", *board_lines(position.board)]))
