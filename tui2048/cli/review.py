"""`tui2048 review`"""

import argparse
from itertools import chain, zip_longest
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

from tui2048.cli.common import (
    add_game_argument,
    add_json_option,
    print_json,
    print_table,
)
from tui2048.cli.engine_options import add_engine_option, choose_engine, open_session, progress_bar
from tui2048.cli.stored import read_game
from tui2048.core.variant import Variant
from tui2048.engines.commentary import comment, graph, headline, prospect, verdict
from tui2048.engines.review import Grade, GradedMove, Review, Reviewer
from tui2048.play.words import board_lines, plural

MAX_WIDTH, GRAPH_HEIGHT = 80, 8
WORST_SHOWN = 5

TRIALS_EXPLAINED = "Losses are those of a steady player, who played on many times from each move."


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    add_engine_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    session = open_session()
    with progress_bar("review") as show:
        show(0, None, "reading the game")
        game = read_game(arguments.game)
    variant = game.timeline.state.started.variant
    engine = choose_engine(session, arguments.engine, variant)
    with progress_bar("review") as show:
        review = Reviewer(session.catalog, engine, variant).recall_or_run(
            session.paths,
            game.id,
            game.timeline,
            lambda done, total: show(done, total, f"{plural(total, 'move')}, by {engine.name}"),
        )
    if arguments.json:
        print_json(
            {
                "id": game.id,
                "engine": review.engine,
                "accuracy": review.accuracy if review.moves else 100,
                "lost_to_luck": review.bad_luck is not None,
                "counts": review.counts,
                "worst": review.worst,
                "moves": review.moves,
            },
            default=_fields,
        )
    elif review.moves:
        print(f"Game {game.id}: {plural(len(review.moves), 'move')}, reviewed by {review.engine}")
        _print_review(review, variant)
    else:
        print(f"Game {game.id} has no moves to review.")


def _fields(move: GradedMove) -> dict[str, Any]:
    return {
        "move": move.number,
        "board": str(move.position.board),
        "played": move.played,
        "best": move.best,
        "grade": move.grade,
        "loss": move.loss,
        "chance": move.chance and move.chance.played,
        "target": move.chance and move.chance.target,
        "trials": move.outcome and move.outcome._asdict(),
        "cost": move.worth and move.worth.cost,
    }


def _print_review(review: Review, variant: Variant) -> None:
    print(f"{headline(review)}. {verdict(review)}\n")
    print_table(((grade, f"{count:,}") for grade, count in review.counts.items()), "<>")
    if Grade.DIFFERENT in review.counts:
        print(f"\n{review.engine} gives only its best move. Agreement is how often you played it.")
    title, picture = graph(review)
    width = min(get_terminal_size().columns, MAX_WIDTH)
    print(f"\n{title}{' (! marks the moves below)' if review.worst else ''}")
    print(*(line.rstrip() for line in picture.lines(width, GRAPH_HEIGHT)), sep="\n")
    for move in review.worst[:WORST_SHOWN]:
        print("", fill(comment(move, variant), width), "", *_boards(move, width), sep="\n")
    if any(move.outcome for move in review.moves):
        print("", fill(TRIALS_EXPLAINED, width), sep="\n")


def _boards(move: GradedMove, width: int) -> list[str]:
    """The position and the result of each move: side by side if they fit, and else in turn."""
    board = move.position.board
    blocks = [["Before", *board_lines(board)]] + [
        [f"{title}: {way}", *board_lines(board.slide(way).board), prospect(move, way)]
        for title, way in (("Played", move.played), ("Better", move.best))
    ]
    each = max(len(line) for block in blocks for line in block)
    rows = zip_longest(*blocks, fillvalue="")
    beside = ["    ".join(line.ljust(each) for line in row).rstrip() for row in rows]
    lines = beside if max(map(len, beside)) <= width else chain(*blocks)
    return list(filter(None, lines))
