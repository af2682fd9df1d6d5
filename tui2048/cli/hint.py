"""`tui2048 hint`"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing

from tui2048.cli.common import add_json_option, print_json, warn
from tui2048.cli.engine_options import (
    add_engine_option,
    add_ms_option,
    choose_engine,
    engine_named,
    open_session,
)
from tui2048.core.board import Board
from tui2048.core.pasted.position import MAX_BOARD_LENGTH, read_position
from tui2048.core.pasted.stream import read_positions
from tui2048.core.rules import Position, start
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.hints import HINT_MS, Adviser, Counsel
from tui2048.engines.sentences import after_the_reason, in_full, why
from tui2048.plugin.api import HintEngine


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position",
        metavar="POSITION",
        help="rows such as '2 2 0/0 4 0/0 0 8', a list, a 2048verse code or link, "
        "or - for many from standard input",
    )
    add_engine_option(parser)
    parser.add_argument("--variant", metavar="NAME", help="default: the first of that shape")
    add_ms_option(parser, HINT_MS)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    with closing(_Hinter(arguments)) as hinter:
        if arguments.position == "-":
            return _answer_input(hinter)
        hinter.answer(read_position(arguments.position, hinter.shape))
    return 0


class _Hinter:
    """Keeps an engine's worker from one position to the next."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments, self._session = arguments, open_session()
        catalog, named = self._session.catalog, arguments.variant
        self._variant = catalog.variant_called(named) if named else None
        self.shape = self._variant.shape if self._variant else None
        if arguments.engine:
            engine_named(catalog, arguments.engine)
        self._engines: dict[Variant, HintEngine] = {}
        self._advisers: dict[str, Adviser] = {}

    def answer(self, board: Board) -> None:
        catalog = self._session.catalog
        variant = self._variant or catalog.variant_for(board.rows, board.cols)
        start(variant, "", 0, Position(board))  # Refuses a board that the variant cannot have.
        need = catalog.need(self._engine(variant), variant)
        had_table = need and need.built
        try:
            self._ask(board, variant)
        except Problem as problem:
            if not (had_table and need and not need.built):
                raise
            warn(str(problem))  # The engine found its table damaged, and deleted it.
            del self._engines[variant]
            self._ask(board, variant)

    def _engine(self, variant: Variant) -> HintEngine:
        if variant not in self._engines:
            self._engines[variant] = choose_engine(self._session, self._arguments.engine, variant)
        return self._engines[variant]

    def _ask(self, board: Board, variant: Variant) -> None:
        engine = self._engine(variant)
        if engine.name not in self._advisers:
            self._advisers[engine.name] = Adviser(self._session.catalog, engine)
        hint = self._advisers[engine.name].hint(board, variant, self._arguments.ms)
        _print_answer(board, hint, engine.name, self._arguments)

    def close(self) -> None:
        for adviser in self._advisers.values():
            adviser.close()


def _print_answer(board: Board, hint: Counsel, engine: str, arguments: argparse.Namespace) -> None:
    if arguments.json:
        asked = {"position": str(board)} if arguments.position == "-" else {}
        print_json({**_as_json(hint), "engine": engine, **asked})
    elif arguments.position == "-":
        print(f"{hint.move} ({engine}): {in_full(hint)}")
    else:  # The first line is only the engine's own words, which scripts may rely on.
        own = hint.explanation
        print(f"{hint.move} ({engine}): {own}" if own else f"{hint.move} ({engine})")
        if more := after_the_reason(hint) if own else in_full(hint):
            print(f"  {more}")


def _as_json(hint: Counsel) -> dict[str, object]:
    chances = hint.chances
    return {
        "best": hint.move,
        "values": hint.values,
        "exact": hint.exact,
        "reason": why(hint),
        "sentence": f"{hint.move.capitalize()}. {in_full(hint)}",
        "risks": hint.risks,
        "target": chances and chances.target,
        "chances": chances and chances.moves,
        "chances_for": chances and chances.player,
    }


def _answer_input(hinter: _Hinter) -> int:
    status, line = 0, 0
    for line, board in read_positions(_input_lines(), hinter.shape):
        try:
            if isinstance(board, Problem):
                raise board
            hinter.answer(board)
        except Problem as problem:
            warn(f"line {line}: {problem}")
            status = 1
        sys.stdout.flush()
    if not line:
        raise Problem("standard input holds no position")
    return status


def _input_lines() -> Iterator[str]:
    """Of a line that is over the limit, only enough to tell that it is."""
    starts_line = True
    while piece := sys.stdin.readline(MAX_BOARD_LENGTH + 1):
        if starts_line:
            yield piece
        starts_line = piece.endswith("\n")
