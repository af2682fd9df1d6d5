"""Where new tiles come from.

A new tile is a hash of the seed and the number of moves along the current line. A seed therefore
gives the same game on every machine and Python version, and undoing a move cannot re-roll it.
Stored games are checked against this function, so it must never change.
"""

from hashlib import blake2b
from itertools import compress, count, islice
from operator import not_
from struct import Struct

from tui2048.core.board import Board, Tile
from tui2048.core.variant import Variant

_halves = Struct(">QQ").unpack


def draw(variant: Variant, seed: str, moves: int) -> tuple[int, int]:
    """A number that picks among the empty cells, and the value of the tile."""
    where, which = _halves(blake2b(f"{moves}:{seed}".encode(), digest_size=16).digest())
    return where, 4 if which < variant.four_chance * (1 << 64) else 2


def new_tile(board: Board, variant: Variant, seed: str, moves: int) -> Tile:
    """The tile that lands on `board` after move number `moves`."""
    where, value = draw(variant, seed, moves)
    empty = compress(count(), map(not_, board.cells))
    at = next(islice(empty, where % board.cells.count(0), None))
    return Tile(*divmod(at, board.cols), value)


def opening_board(variant: Variant, seed: str) -> Board:
    board = Board.empty(variant.rows, variant.cols)
    for moves in (-1, 0):
        board = board.place(new_tile(board, variant, seed, moves))
    return board
