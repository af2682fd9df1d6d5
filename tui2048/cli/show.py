"""`tui2048 show`"""

import argparse

from tui2048.cli.common import add_game_argument, add_json_option, print_json
from tui2048.cli.stored import list_games, open_library, read_game
from tui2048.core.text import clean
from tui2048.play.daily import daily_result
from tui2048.play.records import best_score
from tui2048.play.words import board_lines, outcome, plural, score_line
from tui2048.storage.summary import Summary


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    library = open_library()
    log = read_game(arguments.game, library)
    game, state = Summary.of(log), log.timeline.state
    games = list_games(library).games
    best = best_score([game, *games], game.variant, assisted=game.assisted)
    if arguments.json:
        fields = ("id", "variant", "score", "moves", "won", "over", "assisted")
        shown = {field: getattr(game, field) for field in fields}
        print_json(shown | {"board": str(state.position.board), "best": best})
        return
    facts = (game.variant, plural(game.moves, "move"), outcome(game))
    print(clean(f"Game {game.id}: {', '.join(filter(None, facts))}"))
    print(*board_lines(state.position.board), sep="\n")
    print(score_line(game.score, best, assisted=game.assisted))
    if result := daily_result(state):
        print(result)
