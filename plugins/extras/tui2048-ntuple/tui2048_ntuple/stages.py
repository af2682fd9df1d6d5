"""Which of the two networks advises on a board, and how the board is shown to it.

The main network is the better one on an untidy board, so it plays for as long as it can. The late
one takes over once there are 8192, 4096 and 2048, in time to put the next large tile into a block.
The board is nearly empty just then, and from there on one network sees the tiles as they are.
"""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from tui2048_ntuple.bitboard import TOP_RANK

LATE_SUM = 8192 + 4096 + 2048 + 64
"""The sum of the tiles. The last term leaves time for the merges that make the 2048."""


class Stage(StrEnum):
    MAIN = "main"
    LATE = "late"

    @classmethod
    def of(cls, tile_sum: int) -> "Stage":
        return cls.LATE if tile_sum >= LATE_SUM else cls.MAIN

    def weights(self, folder: Path) -> Path:
        return folder / f"{self}.npz"


def fitted(ranks: Sequence[int]) -> list[int]:
    """The ranks of a board with tiles of any size, lowered until a packed board can play them.

    Each step halves the tiles above the largest missing value. Equal tiles stay equal and
    different ones different, so the same moves are legal.
    """
    shown = list(ranks)
    while (top := max(shown)) > TOP_RANK or shown.count(TOP_RANK) > 1:
        missing = next((rank for rank in range(top - 1, 0, -1) if rank not in shown), None)
        if missing is None:
            # Every value from 2 to 32768 or more is there: only the largest can give way.
            return [min(rank, TOP_RANK) for rank in shown]
        shown = [rank - (rank > missing) for rank in shown]
    return shown
