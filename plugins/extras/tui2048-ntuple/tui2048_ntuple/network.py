"""The n-tuple network: what a board is worth just after a move, as a sum of table entries.

Four patterns of six cells are read from each of the board's eight symmetries:

    a a a a    . . . .    a a . .    . a a .
    b b . .    a a a a    a a . .    . a a .
    . . . .    b b . .    b b . .    . b b .
    . . . .    . . . .    . . . .    . . . .

Each pattern has a table with an entry for every way to fill its cells. The cells marked `a` are its
*stem* and those marked `b` its *tail*. The stem also has a small table of its own, which learns
quickly and stands in where the six cells are a rare sight. For play the stems are added into the
big tables, so they cost nothing.
"""

from typing import Any

from numpy.typing import NDArray

from tui2048_ntuple.bitboard import symmetries
from tui2048_ntuple.native import inlined, prefetch

PATTERNS = 4
STEMS = 16**4
TAILS = 16**2
ROW_LENGTH = STEMS + 592
"""All tables are rows of one array: a row for each pattern and tail, a column for each stem.

The padding keeps entries with the same stem from competing for one set of the processor's cache.
"""
ENTRIES = PATTERNS * TAILS * ROW_LENGTH
ENTRIES_WITH_STEMS = ENTRIES + PATTERNS * ROW_LENGTH
"""While training, a row for each pattern's stem table follows the others."""


@inlined
def _entry(pattern: int, stem: int, tail: int) -> int:
    return (pattern * TAILS + (tail & 0xFF)) * ROW_LENGTH + (stem & 0xFFFF)


@inlined
def _square(view: int) -> int:
    return view & 0xFF | view >> 8 & 0xFF00


@inlined
def _stems(view: int) -> tuple[int, int, int, int]:
    return view, view >> 16, _square(view), _square(view >> 4)


@inlined
def entries(view: int) -> tuple[int, int, int, int]:
    """The entry of each pattern, for one symmetry of a board."""
    a, b, c, d = _stems(view)
    return (
        _entry(0, a, view >> 16),
        _entry(1, b, view >> 32),
        _entry(2, c, view >> 32),
        _entry(3, d, view >> 36),
    )


@inlined
def _stem_entry(pattern: int, stem: int) -> int:
    return ENTRIES + pattern * ROW_LENGTH + (stem & 0xFFFF)


@inlined
def stem_entries(view: int) -> tuple[int, int, int, int]:
    """The entry of each pattern's stem, for one symmetry of a board."""
    a, b, c, d = _stems(view)
    return _stem_entry(0, a), _stem_entry(1, b), _stem_entry(2, c), _stem_entry(3, d)


@inlined
def sum_of_entries(table: NDArray[Any], board: int) -> int:
    """A board's worth in a table that is ready for play, in that table's units."""
    units = 0
    for view in symmetries(board):
        for entry in entries(view):
            units += table[entry]
    return max(units, 0)


@inlined
def prefetch_entries(table: NDArray[Any], board: int) -> None:
    """Ask for a board's entries early: the tables are far larger than the processor's caches."""
    for view in symmetries(board):
        for entry in entries(view):
            prefetch(table, entry)
