"""`tui2048 games`"""

import argparse
from datetime import UTC, datetime

from tui2048.cli.common import add_json_option, print_json, print_table
from tui2048.cli.stored import list_games
from tui2048.play.words import game_name, local_time, outcome
from tui2048.storage.summary import Summary

_FIELDS = ("id", "variant", "score", "top_tile", "moves", "won", "over", "assisted", "imported")


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    listing = list_games()
    games = listing.games
    if arguments.json:
        print_json([_as_json(game) for game in games])
    elif games:
        heading = ("id", "played", "game", "score", "top tile", "moves", "")
        rows = [
            (g.id, local_time(g.updated), game_name(g), g.score, g.top_tile, g.moves, outcome(g))
            for g in games
        ]
        print_table([heading, *rows], "<<<>>><")
    elif not listing.problems:
        print("No games yet.")


def _as_json(game: Summary) -> dict[str, object]:
    date = datetime.fromtimestamp(game.updated, UTC).isoformat(timespec="seconds")
    return {field: getattr(game, field) for field in _FIELDS} | {"date": date}
