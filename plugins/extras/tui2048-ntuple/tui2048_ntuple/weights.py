"""The main network's weights file, which holds only the entries that are not zero."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.archive import open_archive, write_archive
from tui2048_ntuple.native import count_ones, kernel
from tui2048_ntuple.network import ENTRIES, PATTERNS, ROW_LENGTH, STEMS, TAILS

Table = NDArray[np.int16]
"""The network ready for play: each entry with its stem added in, in units of `POINTS_PER_UNIT`."""

POINTS_PER_UNIT = 32

_ROWS = PATTERNS * TAILS
_PIECES = 64
_LIMIT = 2**14 - 1
"""An entry and its stem within this limit add up within 16 bits."""


def write_weights(path: Path, weights: NDArray[np.float32]) -> None:
    """Round a network in training and store it."""
    units = np.rint(weights / POINTS_PER_UNIT).clip(-_LIMIT, _LIMIT).astype(np.int16)
    rows = units.reshape(-1, ROW_LENGTH)[:, :STEMS]
    present = rows[:_ROWS] != 0
    bits = np.packbits(present, axis=1, bitorder="little")
    write_archive(path, rows[:_ROWS][present], stems=rows[_ROWS:].copy(), present=bits)


def read_weights(path: Path) -> Table:
    """Load a weights file for play, or raise `WeightsError`."""
    with open_archive(path) as archive:
        stems = archive.read("stems", np.int16, PATTERNS, STEMS)
        present = archive.read("present", np.uint8, _ROWS, STEMS // 8).view("<i8")
        table = np.zeros(ENTRIES, np.int16)
        table.reshape(PATTERNS, TAILS, ROW_LENGTH)[:, :, :STEMS] = stems[:, None, :]
        pieces, masks = np.split(table, _PIECES), np.split(present, _PIECES)
        counts = [int(np.bitwise_count(mask.view(np.uint64)).sum()) for mask in masks]
        for piece, mask, entries in zip(pieces, masks, archive.entries(counts), strict=True):
            _add_entries(piece, mask, entries)
    return table


@kernel
def _add_entries(rows: Table, present: NDArray[np.int64], entries: NDArray[np.int16]) -> None:
    position = 0
    for row in range(len(present)):
        for word in range(STEMS // 64):
            bits = present[row, word]
            while bits:
                column = 64 * word + count_ones(~bits & bits - 1)
                rows[row * ROW_LENGTH + column] += entries[position]
                position += 1
                bits &= bits - 1
