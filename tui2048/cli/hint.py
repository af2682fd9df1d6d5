"""`tui2048 hint`"""

import argparse
from contextlib import closing

from tui2048.cli.common import add_json_option, print_json, print_table
from tui2048.cli.engine_options import add_engine_option, add_ms_option, choose_engine, open_session
from tui2048.core.board import Board
from tui2048.core.rules import Position, start
from tui2048.core.text import look_up
from tui2048.engines.hints import HINT_MS, Adviser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position", metavar="POSITION", help="rows joined by /, such as '2 2 0/0 4 0/0 0 8'"
    )
    add_engine_option(parser)
    parser.add_argument("--variant", metavar="NAME", help="default: the first of that shape")
    add_ms_option(parser, HINT_MS)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    board = Board.parse(arguments.position)
    session = open_session()
    catalog = session.catalog
    if arguments.variant:
        variant = look_up(catalog.variants, arguments.variant, "variant")
    else:
        variant = catalog.variant_for(board.rows, board.cols)
    start(variant, "", 0, Position(board))  # Refuses a board that the variant cannot have.
    engine = choose_engine(session, arguments.engine, variant)
    with closing(Adviser(catalog, engine)) as adviser:
        advice = adviser.ask(board, variant, arguments.ms)
    if arguments.json:
        print_json({**advice._asdict(), "engine": engine.name})
        return
    print(f"{advice.best} ({engine.name})" + (f": {advice.reason}" if advice.reason else ""))
    print_table((("", way, f"{value:,.2f}") for way, value in advice.values.items()), "<<>")
