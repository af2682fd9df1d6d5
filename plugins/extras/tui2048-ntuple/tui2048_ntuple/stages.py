"""Which of the two networks advises on a board, and how the board is shown to it.

The main network knows the way from the opening to a 16384. Larger tiles are *downgraded* for it:
building a 32768 beside a 16384 is much like building a 16384 beside an 8192. That likeness fails
near the end, where the real board has one more tile to fit, so the finale has its own network.
"""

from collections.abc import Sequence
from enum import StrEnum

from tui2048_ntuple.bitboard import TOP_RANK

FINALE_RANKS = range(11, TOP_RANK)
"""A board is in the finale while it has all of 2048, 4096, 8192 and 16384."""


class Stage(StrEnum):
    MAIN = "main"
    FINALE = "finale"

    @property
    def goal(self) -> int:
        """The rank of the tile that this stage's network works towards."""
        return TOP_RANK if self is Stage.FINALE else TOP_RANK - 1


def present(ranks: Sequence[int]) -> tuple[Stage, list[int]]:
    """The stage of a board with tiles of any size, and its ranks as that network should see them.

    Each downgrade halves the tiles above the largest missing value. Equal tiles stay equal and
    different ones different, so the same moves are legal.
    """
    shown = list(ranks)
    while (top := max(shown)) >= Stage.MAIN.goal:
        if top < TOP_RANK and all(rank in shown for rank in FINALE_RANKS):
            return Stage.FINALE, shown
        missing = next((rank for rank in range(top - 1, 0, -1) if rank not in shown), None)
        if missing is None:
            # Every value from 2 to 32768 or more is there: only the smallest can give way.
            return Stage.FINALE, [min(rank, TOP_RANK) for rank in shown]
        shown = [rank - (rank > missing) for rank in shown]
    return Stage.MAIN, shown
