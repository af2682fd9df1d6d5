"""The weights file: a compressed NumPy archive of plain integers, read without pickle."""

import zipfile
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.native import count_ones, kernel
from tui2048_ntuple.network import ENTRIES, PATTERNS, ROW_LENGTH, STEMS, TAILS
from tui2048_ntuple.stages import Stage

Table = NDArray[np.int16]
"""The network ready for play: each entry with its stem added in, in units of `POINTS_PER_UNIT`."""

SHIPPED = Path(__file__).with_name("data")
POINTS_PER_UNIT = 32

_FORMAT = 1
_ROWS = PATTERNS * TAILS
_LIMIT = 2**14 - 1
"""An entry and its stem within this limit add up within 16 bits."""


class WeightsError(Exception):
    """A weights file is missing, damaged or of another format."""


class Networks:
    """The weights files of a folder. One table is in memory at a time: each takes 135 MB."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stage: Stage | None = None
        self._table: Table | None = None

    def table(self, stage: Stage) -> Table:
        """The stage's network. Asking for the other one overwrites it."""
        if self._table is None or stage is not self._stage:
            self._stage = None
            self._table = read_weights(weights_path(self._folder, stage), into=self._table)
            self._stage = stage
        return self._table


def weights_path(folder: Path, stage: Stage) -> Path:
    """Where a folder keeps a stage's weights."""
    return folder / f"{stage}.npz"


def write_weights(path: Path, weights: NDArray[np.float32]) -> None:
    """Round a network in training and store the entries that are not zero."""
    units = np.rint(weights / POINTS_PER_UNIT).clip(-_LIMIT, _LIMIT).astype(np.int16)
    rows = units.reshape(-1, ROW_LENGTH)[:, :STEMS]
    present = rows[:_ROWS] != 0
    values = rows[:_ROWS][present]
    # With the sign in the lowest bit most high bytes are zero, and kept apart they compress well.
    folded = (values << 1 ^ values >> 15).view(np.uint16)
    with path.open("wb") as file:
        np.savez_compressed(
            file,
            format=_FORMAT,
            stems=rows[_ROWS:].copy(),
            present=np.packbits(present, axis=1, bitorder="little"),
            low=folded.astype(np.uint8),
            high=(folded >> 8).astype(np.uint8),
        )


def read_weights(path: Path, into: Table | None = None) -> Table:
    """Load a weights file for play, `into` an earlier table if given, or raise `WeightsError`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if _read(archive, "format", np.int64, ()) != _FORMAT:
                raise ValueError(f"its format is not {_FORMAT}")
            stems = _read(archive, "stems", np.int16, (PATTERNS, STEMS))
            present = _read(archive, "present", np.uint8, (_ROWS, STEMS // 8)).view("<i8")
            count = int(np.bitwise_count(present.view(np.uint64)).sum())
            low = _read(archive, "low", np.uint8, (count,))
            high = _read(archive, "high", np.uint8, (count,))
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise WeightsError(f"cannot read the weights in {path}: {error}") from error
    table = np.zeros(ENTRIES, np.int16) if into is None else into
    table.reshape(PATTERNS, TAILS, ROW_LENGTH)[:, :, :STEMS] = stems[:, None, :]
    _add_entries(table, present, low, high)
    return table


def _read(
    archive: zipfile.ZipFile, name: str, dtype: type[np.integer], shape: tuple[int, ...]
) -> NDArray[np.integer]:
    """One array of the archive, checked: compiled code trusts its shape."""
    with archive.open(f"{name}.npy") as member:
        array: NDArray[np.integer] = np.lib.format.read_array(member, allow_pickle=False)
    if array.dtype != dtype or array.shape != shape:
        raise ValueError(f"its array {name!r} has the wrong type or shape")
    return array


@kernel
def _add_entries(
    table: Table, present: NDArray[np.integer], low: NDArray[np.integer], high: NDArray[np.integer]
) -> None:
    position = 0
    for row in range(_ROWS):
        for word in range(STEMS // 64):
            bits = present[row, word]
            while bits:
                column = 64 * word + count_ones(~bits & bits - 1)
                folded = np.int64(low[position]) | np.int64(high[position]) << 8
                table[row * ROW_LENGTH + column] += folded >> 1 ^ -(folded & 1)
                position += 1
                bits &= bits - 1
