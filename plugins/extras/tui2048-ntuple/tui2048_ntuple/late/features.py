"""Which rows of the late network's table describe a board.

The board is first turned so that its weight lies at the top left. Each pattern then has a place of
its own, and is read once and not from eight symmetries. Patterns are read from two pictures:

- The *small* picture shows every tile above 512 as 1024. Until a 512 is made they are only walls,
  so what is learned beside one set of them holds beside any other.
- The *large* picture hides the tiles under 256, and gives those from 512 up by their order alone.
"""

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import CELLS, TOP_RANK, flip, mirror, pack, transpose
from tui2048_ntuple.native import count_ones, inlined

LARGE_RANK = 9
"""A tile is large from 512 up."""
_LARGE_RANKS = TOP_RANK + 1 - LARGE_RANK

_WALL = LARGE_RANK + 1
_SMALL_LINES, _LARGE_LINES = (_WALL + 1) ** 4, (_LARGE_RANKS + 2) ** 4
_HASH_BITS = 16
_LAST_CHAPTER = 1 << _LARGE_RANKS
_STEPS = 1 << LARGE_RANK - 1

# Where each kind of row begins.
_SMALL = 1
_LARGE = _SMALL + 17 * _SMALL_LINES
_HASHED = _LARGE + 6 * _LARGE_LINES
_CHAPTERS = _HASHED + (6 << _HASH_BITS)
_PROGRESS = _CHAPTERS + _LAST_CHAPTER + 1
ROWS = _PROGRESS + (_LARGE_RANKS + 1) * _STEPS

_SIXES = tuple(
    pack([15 * (cell in cells) for cell in range(CELLS)])
    for cells in (
        (8, 9, 10, 12, 13, 14),
        (9, 10, 11, 13, 14, 15),
        (6, 7, 10, 11, 14, 15),
        (3, 7, 10, 11, 14, 15),
        (7, 8, 9, 10, 11, 15),
        (10, 11, 12, 13, 14, 15),
    )
)
"""Six-cell patterns, away from the large tiles, where the small ones are merged."""


def _for_every_line(*cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each 16-bit line, the sum of what its four cells are given for their ranks."""
    first, second, third, fourth = cells
    return np.add.outer(np.add.outer(fourth, third), np.add.outer(second, first)).ravel()


def _numbered(symbols: NDArray[np.int64]) -> NDArray[np.uint16]:
    base = symbols.max() + 1
    return _for_every_line(*(symbols * base**cell for cell in range(4))).astype(np.uint16)


def _orders() -> NDArray[np.uint8]:
    """For each set of large ranks on a board, each pair of cells as the large picture shows it."""
    present = np.arange(1 << _LARGE_RANKS)[:, None]
    larger = np.bitwise_count(present >> np.maximum(_RANKS + 1 - LARGE_RANK, 0))
    shown = np.where(_RANKS >= LARGE_RANK, TOP_RANK - larger, _RANKS * (_RANKS == LARGE_RANK - 1))
    return np.asarray(shown[:, None, :] + 16 * shown[:, :, None], np.uint8).ravel()


_RANKS = np.arange(TOP_RANK + 1)
_SMALL_NUMBERS = _numbered(np.minimum(_RANKS, _WALL))
_LARGE_NUMBERS = _numbered(np.maximum(_RANKS + 2 - LARGE_RANK, 0))
_ORDERS = _orders()
_WEIGHTS = _for_every_line(*((1 << _RANKS & ~1) * (1 + (arm << 32)) for arm in (-3, -1, 1, 3)))
"""A line's tile sum, and above bit 32 how far to the right that leans."""


@inlined
def upright(board: int) -> tuple[int, int]:
    """The symmetry whose weight lies to the left and still more to the top, and the tile sum."""
    first, second = _WEIGHTS[board & 0xFFFF], _WEIGHTS[board >> 16 & 0xFFFF]
    third, fourth = _WEIGHTS[board >> 32 & 0xFFFF], _WEIGHTS[board >> 48 & 0xFFFF]
    total = first + second + third + fourth
    rightward = total >> 32
    downward = np.int32(3 * (fourth - first) + third - second)
    if rightward > 0:
        board = mirror(board)
    if downward > 0:
        board = flip(board)
    if abs(rightward) > abs(downward):
        board = transpose(board)
    return board, total & 0xFFFFFFFF


@inlined
def tile_sum(board: int) -> int:
    return upright(board)[1]


@inlined
def large_picture(board: int) -> int:
    """The largest tile has the top rank, the next largest the rank below, and so on."""
    present = picture = 0
    for shift in range(0, 64, 4):
        present |= 1 << (board >> shift & 15)
    for shift in range(0, 64, 8):
        picture |= _ORDERS[present >> LARGE_RANK << 8 | board >> shift & 0xFF] << shift
    return picture


@inlined
def _line(board: int, line: int) -> int:
    return board >> 16 * line & 0xFFFF


@inlined
def _square(board: int, cell: int) -> int:
    return board >> 4 * cell & 0xFF | board >> 4 * cell + 8 & 0xFF00


@inlined
def _small(pattern: int, cells: int) -> int:
    return int(_SMALL + pattern * _SMALL_LINES + _SMALL_NUMBERS[cells])


@inlined
def _small_lines(first: int, board: int) -> tuple[int, int, int, int]:
    return (
        _small(first, _line(board, 0)),
        _small(first + 1, _line(board, 1)),
        _small(first + 2, _line(board, 2)),
        _small(first + 3, _line(board, 3)),
    )


@inlined
def _small_squares(first: int, board: int, cell: int) -> tuple[int, int, int]:
    return (
        _small(first, _square(board, cell)),
        _small(first + 1, _square(board, cell + 1)),
        _small(first + 2, _square(board, cell + 2)),
    )


@inlined
def _large_lines(first: int, picture: int) -> tuple[int, int, int]:
    start = _LARGE + first * _LARGE_LINES
    return (
        start + _LARGE_NUMBERS[_line(picture, 0)],
        start + _LARGE_LINES + _LARGE_NUMBERS[_line(picture, 1)],
        start + 2 * _LARGE_LINES + _LARGE_NUMBERS[_line(picture, 2)],
    )


@inlined
def _six(pattern: int, picture: int) -> int:
    """Few of the ways to fill six cells are common, so they share a table by a hash."""
    cells = np.uint64(picture & _SIXES[pattern])
    mixed = (cells ^ cells >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return _HASHED + (pattern << _HASH_BITS) + int(np.int64(mixed >> np.uint64(64 - _HASH_BITS)))


@inlined
def rows_of(board: int) -> tuple[int, ...]:
    """One that all boards share, two for how far the game has come, and one for each pattern."""
    board, total = upright(board)
    large = large_picture(board)
    walls = board >> 3 & (board >> 2 | board >> 1) & 0x1111111111111111
    small = board & ~(7 * walls) | (_WALL - 8) * walls
    chapter = min(total >> LARGE_RANK, _LAST_CHAPTER)
    progress = count_ones(chapter) * _STEPS + total // 2 % _STEPS
    return (
        0,
        _CHAPTERS + chapter,
        _PROGRESS + progress,
        *_small_lines(0, board),
        *_small_lines(4, transpose(board)),
        *_small_squares(8, board, 0),
        *_small_squares(11, board, 4),
        *_small_squares(14, board, 8),
        *_large_lines(0, large),
        *_large_lines(3, transpose(large)),
        *(_six(0, small), _six(1, small), _six(2, small)),
        *(_six(3, small), _six(4, small), _six(5, small)),
    )
