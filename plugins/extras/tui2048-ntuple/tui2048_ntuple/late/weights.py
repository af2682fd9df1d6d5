"""The late network's weights file."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.archive import open_archive, write_archive
from tui2048_ntuple.late.features import ROWS
from tui2048_ntuple.late.lanes import LANES
from tui2048_ntuple.late.network import Head

_UNITS = 256
"""The table is rounded to whole numbers, of which this many make 1."""
_CACHE_LINE = 64
_PIECES = 128


def empty_table(dtype: type[np.number]) -> NDArray[Any]:
    """Its rows begin where the processor's cache lines do, so that few lines hold each."""
    spare = np.zeros(ROWS * LANES + _CACHE_LINE, dtype)
    return spare[-spare.ctypes.data % _CACHE_LINE // spare.itemsize :][: ROWS * LANES]


def write_weights(path: Path, table: NDArray[np.float32], head: Head) -> None:
    """Round a network in training and store it, with its head scaled to match."""
    scaled = (head / [[_UNITS], [_UNITS**2]]).astype(np.float32)
    write_archive(path, np.rint(table.ravel() * _UNITS).astype(np.int16), head=scaled)


def read_weights(path: Path) -> tuple[NDArray[np.int16], Head]:
    """Load a weights file for play, or raise `WeightsError`."""
    with open_archive(path) as archive:
        head = archive.read("head", np.float32, 2, LANES)
        table = empty_table(np.int16)
        pieces = np.array_split(table, _PIECES)
        for piece, entries in zip(pieces, archive.entries(list(map(len, pieces))), strict=True):
            piece[:] = entries
    return table, head
