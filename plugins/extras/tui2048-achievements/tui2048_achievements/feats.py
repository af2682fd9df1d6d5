"""What there is to earn, from the easiest to the hardest.

Each is judged from one move alone, so none is lost to a restart.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tui2048 import GameView, Slide


class Feat(NamedTuple):
    name: str
    task: str
    done: Callable[[GameView, Slide], bool]
    """Given the game after a move, and that move's slide."""
    any_variant: bool = False
    """Most need the classic rules, since a large board makes them easy."""

    def is_done(self, game: GameView, slide: Slide) -> bool:
        rules = game.variant
        classic = (rules.rows, rules.cols, rules.goal, rules.four_chance) == (4, 4, 2048, 0.1)
        return (classic or self.any_variant) and self.done(game, slide)


def _makes(tile: int) -> Callable[[GameView, Slide], bool]:
    return lambda game, slide: tile in slide.merges


def _edges(game: GameView) -> list[tuple[int, ...]]:
    rows = game.board.grid
    columns = list(zip(*rows, strict=True))
    return [rows[0], rows[-1], columns[0], columns[-1]]


def _staircase(game: GameView, slide: Slide) -> bool:
    lines = [line for edge in _edges(game) for line in (edge, edge[::-1]) if line[0] >= 256]
    return any(all(high == 2 * low for high, low in pairwise(line)) for line in lines)


def _cornered(game: GameView, slide: Slide) -> bool:
    return 512 in slide.merges and any(512 in (edge[0], edge[-1]) for edge in _edges(game))


def _close_call(game: GameView, slide: Slide) -> bool:
    return not slide.before.empty_cells and slide.before.top_tile >= 256 and len(slide.merges) >= 3


def _spring_clean(game: GameView, slide: Slide) -> bool:
    return slide.board.top_tile >= 512 and len(slide.board.empty_cells) >= 12


def _wins_on(fits: Callable[[int], bool]) -> Callable[[GameView, Slide], bool]:
    def done(game: GameView, slide: Slide) -> bool:
        rules = game.variant
        return rules.goal >= 256 and rules.goal in slide.merges and fits(rules.rows * rules.cols)

    return done


FEATS = (
    Feat("Warming Up", "make 128", _makes(128)),
    Feat("Four at Once", "merge four pairs in a move", lambda _, slide: len(slide.merges) >= 4),
    Feat("Getting Serious", "make 512", _makes(512)),
    Feat("Cornered", "make 512 in a corner", _cornered),
    Feat("Staircase", "halve from 256 or more along an edge", _staircase),
    Feat("Close Call", "merge three pairs on a full board with 256", _close_call),
    Feat(
        "Quick Hands",
        "make 512 within 3 minutes",
        lambda game, slide: 512 in slide.merges and game.elapsed <= 180,
    ),
    Feat("Halfway", "make 1024", _makes(1024)),
    Feat("Spring Clean", "slide down to four tiles, with 512", _spring_clean),
    Feat("Twins", "make two 128s in a move", lambda _, slide: slide.merges.count(128) >= 2),
    Feat(
        "So Close",
        "lose with 1024 and 512",
        lambda game, _: game.over and not game.won and {1024, 512} <= set(game.board.cells),
    ),
    Feat("Rainbow", "hold ten different tiles", lambda game, _: len({*game.board.cells, 0}) > 10),
    Feat("The Name of the Game", "make 2048", _makes(2048)),
    Feat("Tight Squeeze", "win on 3x3", _wins_on(lambda cells: cells <= 9), any_variant=True),
    Feat("Wide Open", "win on 5x5 or larger", _wins_on(lambda n: n >= 25), any_variant=True),
    Feat(
        "Thrifty",
        "make 2048 within 960 moves",
        lambda game, slide: 2048 in slide.merges and game.moves <= 960,
    ),
    Feat(
        "Speedrun",
        "make 2048 within 10 minutes",
        lambda game, slide: 2048 in slide.merges and game.elapsed <= 600,
    ),
    Feat("Marathon", "last 1,500 moves", lambda game, _: game.moves >= 1500),
    Feat("Beyond", "make 4096", _makes(4096)),
    Feat("Legend", "make 8192", _makes(8192)),
)
