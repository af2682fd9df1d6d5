"""`tui2048 replay`"""

from __future__ import annotations

import argparse
from functools import partial
from typing import TYPE_CHECKING

from tui2048.cli.common import add_game_argument
from tui2048.cli.fullscreen import has_terminal, run_screen
from tui2048.cli.stored import read_game
from tui2048.core.rules import Position
from tui2048.core.timeline import Timeline
from tui2048.play.session import Session
from tui2048.play.words import board_lines

if TYPE_CHECKING:
    from tui2048.ui.appearance import Appearance
    from tui2048.ui.screens.replay import ReplayScreen


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--plain", action="store_true", help="print every position instead")


def run(arguments: argparse.Namespace) -> int:
    log = read_game(arguments.game)
    if not arguments.plain and has_terminal():
        return run_screen(partial(_screen, log.timeline))
    title = "Opening"
    for position, direction in log.timeline.moves():
        _print(title, position)
        title = f"Move {position.moves + 1}: {direction}"
    _print(title, log.timeline.state.position)
    return 0


def _screen(timeline: Timeline, session: Session, appearance: Appearance) -> ReplayScreen:
    from tui2048.ui.screens.replay import ReplayScreen

    return ReplayScreen(timeline, session, appearance)


def _print(title: str, position: Position) -> None:
    print("\n".join([f"{title}. Score {position.score}.", *board_lines(position.board)]))
