"""The gist of each game's latest review, for puzzles and statistics. It needs no engine."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.core.rules import Position
from tui2048.core.variant import Variant
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.files import look_at
from tui2048.storage.paths import Paths

_FILE = "latest.json"


class KeptFault(NamedTuple):
    position: Position
    played: Direction
    best: Direction


class KeptReview(NamedTuple):
    game_id: str
    engine: str
    variant: Variant
    accuracy: float | None
    """From 0 to 100, or None if the player made none of the moves."""
    faults: tuple[KeptFault, ...]
    """The confirmed mistakes and blunders, worst first."""


def keep(paths: Paths, review: KeptReview) -> None:
    """Store it in place of any other of that game."""
    faults = [(at.board.cells, at[1:], played, best) for at, played, best in review.faults]
    write_cache(
        paths.reviews / review.game_id / _FILE,
        [review.engine, astuple(review.variant), review.accuracy, faults],
    )


def kept_reviews(paths: Paths) -> Iterator[KeptReview]:
    """One for each stored game that has been reviewed, in the order of their ids."""
    for file in sorted(paths.reviews.glob(f"*/{_FILE}")):
        game_id = file.parent.name
        if look_at(paths.log(game_id)) and (data := read_cache(file)):
            engine, rules, accuracy, rows = data
            variant = Variant(*rules)
            faults = tuple(
                KeptFault(
                    Position(Board(variant.rows, variant.cols, cells), *earned),
                    Direction(played),
                    Direction(best),
                )
                for cells, earned, played, best in rows
            )
            yield KeptReview(game_id, engine, variant, accuracy, faults)
