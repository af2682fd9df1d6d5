"""What a table depends on, and how a board becomes its key in one.

An *afterstate* is a board that has slid and awaits its new tile. Its key holds the rank of each
cell in four bits, for the least of its mirror images. A *layer* is the afterstates with one sum of
tiles, numbered by half that sum, so a new 2 leads to the next layer and a new 4 to the one after.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Self

from tui2048 import Board, Slide, Variant

MAX_CELLS = 9
CELL_BITS = 4

_AFTERSTATES = {(2, 2): 67, (2, 3): 14_883, (2, 4): 3_406_686, (3, 3): 31_431_374}
"""How many the classic rules can reach. No other rules reach more."""


class Rules(NamedTuple):
    """A board and its transpose share them, with `rows` the shorter side."""

    rows: int
    cols: int
    four_chance: float
    last_rank: int
    """The rank of the tile that ends the game, or 0."""

    @classmethod
    def of(cls, variant: Variant) -> Self:
        rows, cols = sorted((variant.rows, variant.cols))
        last_rank = rank_of(variant.goal) if variant.ends_at_goal else 0
        return cls(rows, cols, float(variant.four_chance), last_rank)

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def name(self) -> str:
        ending = f"-ends{self.last_rank}" if self.last_rank else ""
        return f"perfect1-{self.rows}x{self.cols}-fours{self.four_chance!r}{ending}"

    @property
    def most_afterstates(self) -> int:
        most: int = _AFTERSTATES[self.rows, self.cols]
        if self._ceiling:
            most = min(most, self._ceiling**self.cells // len(mirrors(self.rows, self.cols)) + 1)
        return most

    @property
    def new_tiles(self) -> list[tuple[int, float]]:
        """The rank and the chance of each that can come."""
        both = (1, 1 - self.four_chance), (2, self.four_chance)
        return [(rank, chance) for rank, chance in both if chance]

    @property
    def _ceiling(self) -> int:
        """The rank that no game gets past, or 0. A new 4 does not win, so play goes on past it."""
        return self.last_rank if self.last_rank > self.new_tiles[-1][0] else 0

    def target_rank(self, top_rank: int) -> int:
        """The next tile, but none so small that it is all but certain: on 3x3, 256 or more."""
        return max(top_rank + 1, min(self.cells - 1, self._ceiling or MAX_CELLS))

    def wins(self, slide: Slide) -> bool:
        return 1 << self.last_rank in slide.merges

    def openings(self) -> Iterator[tuple[Board, float]]:
        """Each way to place the first two tiles, and its chance."""
        cells = range(self.cells)
        places = [(first, second) for first in cells for second in cells if first != second]
        for first, second in places:
            for one, its_chance in self.new_tiles:
                for other, chance in self.new_tiles:
                    tiles = {first: 1 << one, second: 1 << other}
                    board = Board(self.rows, self.cols, tuple(tiles.get(at, 0) for at in cells))
                    yield board, its_chance * chance / len(places)


def rank_of(tile: int) -> int:
    return max(tile.bit_length() - 1, 0)


def layer_of(board: Board) -> int:
    return sum(board.cells) // 2


def key_of(board: Board) -> int:
    ranks = [rank_of(tile) for tile in board.cells]
    return min(
        sum(ranks[cell] << CELL_BITS * place for place, cell in enumerate(mirror))
        for mirror in mirrors(board.rows, board.cols)
    )


@cache
def mirrors(rows: int, cols: int) -> list[tuple[int, ...]]:
    """For each mirror image that is no taller than it is wide, the cell in each of its places."""
    grid = [tuple(range(row * cols, (row + 1) * cols)) for row in range(rows)]
    return [
        tuple(cell for line in lines[::down] for cell in line[::across])
        for lines in (grid, list(zip(*grid, strict=True)))
        if len(lines) <= len(lines[0])
        for down in (1, -1)
        for across in (1, -1)
    ]
