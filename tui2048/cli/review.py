"""`tui2048 review`"""

import argparse
from typing import Any

from tui2048.cli.common import (
    add_game_argument,
    add_json_option,
    print_json,
    print_table,
)
from tui2048.cli.engine_options import add_engine_option, choose_engine, open_session, progress_bar
from tui2048.cli.stored import read_game
from tui2048.engines.review import Grade, GradedMove, Review, Reviewer
from tui2048.play.words import board_lines, plural
from tui2048.render.charts import sparkline

GRAPH_WIDTH = 60
WORST_SHOWN = 5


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
        review = Reviewer(session.catalog, engine, variant).run(
            game.timeline,
            lambda done, total: show(done, total, f"{done:,}/{total:,} moves, by {engine.name}"),
        )
    if arguments.json:
        print_json(
            {
                "id": game.id,
                "engine": review.engine,
                "accuracy": review.accuracy,
                "counts": review.counts,
                "worst": review.worst,
                "moves": review.moves,
            },
            default=_fields,
        )
    elif review.moves:
        print(f"Game {game.id}: {plural(len(review.moves), 'move')}, reviewed by {review.engine}")
        _print_review(review)
    else:
        print(f"Game {game.id} has no moves to review.")


def _fields(move: GradedMove) -> dict[str, Any]:
    return {
        "move": move.position.moves + 1,
        "board": str(move.position.board),
        "played": move.played,
        "best": move.best,
        "grade": move.grade,
        "loss": move.loss,
    }


def _print_review(review: Review) -> None:
    print(f"Accuracy {review.accuracy:.1f}%\n")
    print_table(((grade, f"{count:,}") for grade, count in review.counts.items()), "<>")
    if Grade.DIFFERENT in review.counts:
        print(f"\n{review.engine} gives only its best move. Accuracy is how often you played that.")
        return
    print("\nValue given away, from the first move to the last (a full bar is a blunder):")
    print(sparkline([move.loss for move in review.moves], GRAPH_WIDTH, top=1))
    for move in review.worst[:WORST_SHOWN]:
        number = move.position.moves + 1
        print(f"\nMove {number:,}, {move.grade}: played {move.played}, but {move.best} was better")
        print(*board_lines(move.position.board), sep="\n")
