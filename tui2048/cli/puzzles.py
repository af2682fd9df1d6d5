"""`tui2048 puzzles`"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tui2048.cli.closing import play_and_close
from tui2048.cli.common import warn
from tui2048.cli.fullscreen import has_terminal, run_screen
from tui2048.core.board import DIRECTIONS
from tui2048.core.text import quote
from tui2048.engines.puzzles import Puzzle
from tui2048.plain import read_words
from tui2048.play.actions import Request
from tui2048.play.practice import ALL, NONE_OF_YOURS, QUESTION, SELECTIONS, Practice
from tui2048.play.session import Session
from tui2048.play.words import board_lines
from tui2048.storage.paths import Paths

if TYPE_CHECKING:
    from tui2048.ui.appearance import Appearance
    from tui2048.ui.screens.puzzles import PuzzlesScreen

_HOW = "Type up, left, down or right, or skip or quit."


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", choices=SELECTIONS, type=str.lower, default=ALL, help="only these puzzles")
    add("--plain", action="store_true", help="ask in lines of text, without the full screen")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.plain and has_terminal():
        return run_screen(partial(_screen, arguments.level))
    session = Session(Paths.find())
    return play_and_close(session, lambda: _ask_all(session, Practice(session, arguments.level)))


def _screen(selection: str, session: Session, appearance: Appearance) -> PuzzlesScreen:
    from tui2048.ui.screens.puzzles import PuzzlesScreen

    return PuzzlesScreen(session, appearance, selection)


def _ask_all(session: Session, practice: Practice) -> int:
    session.notices.on_added = lambda: warn(*session.notices.take())
    session.notices.on_added()
    words, puzzle = _actions(session), practice.next()
    print(f"Puzzles: {practice.standing}. {_HOW}" if puzzle else NONE_OF_YOURS)
    while puzzle and _ask(practice, puzzle, words):
        puzzle = practice.next()
    return 0


def _actions(session: Session) -> Iterator[str]:
    """The lines of input up to a quit, with each key of a move turned into its name."""
    keymap = session.keymap
    for word in read_words():
        control = keymap.words.get(word) or keymap.control_of(word)
        if control and control.handler is Request.QUIT:
            return
        yield control.name if control and control.name in DIRECTIONS else word


def _ask(practice: Practice, puzzle: Puzzle, words: Iterator[str]) -> bool:
    """Return whether the player wants another."""
    print(f"\n{practice.describe(puzzle)} {QUESTION}")
    print(*board_lines(puzzle.board), sep="\n", flush=True)
    for word in words:
        if word in ("skip", "next"):
            return True
        if (direction := DIRECTIONS.get(word)) in puzzle.board.legal_moves:
            verdict = practice.answer(puzzle, direction)
            print(f"{verdict.title}.", *verdict.sentences)
            print(f"{practice.standing}.", flush=True)
            return True
        unknown = "" if word in ("help", "?") else f"Unknown move {quote(word)}. "
        print(f"Nothing moves {direction}." if direction else unknown + _HOW, flush=True)
    return False
