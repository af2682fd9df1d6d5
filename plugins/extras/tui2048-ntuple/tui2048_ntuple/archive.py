"""A weights file: a compressed NumPy archive of plain numbers, read without pickle."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.native import inlined

SHIPPED = Path(__file__).with_name("data")

Bytes = NDArray[np.uint8]

_FORMAT = 1


class WeightsError(Exception):
    """A weights file is missing, damaged or of another format."""


class Archive(NamedTuple):
    file: ZipFile

    def read(self, name: str, dtype: type[np.number], *shape: int) -> NDArray[Any]:
        """One array, checked: compiled code trusts its shape."""
        with self.file.open(f"{name}.npy") as member:
            array: NDArray[Any] = np.lib.format.read_array(member, allow_pickle=False)
        if array.dtype != dtype or array.shape != shape:
            raise ValueError(f"its array {name!r} has the wrong type or shape")
        return array

    def entries(self, count: int) -> tuple[Bytes, Bytes]:
        """The low and high bytes of the entries, for `joined`."""
        return self.read("low", np.uint8, count), self.read("high", np.uint8, count)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Whatever goes wrong in reading it is raised as `WeightsError`."""
    try:
        with ZipFile(path) as file:
            if Archive(file).read("format", np.int64) != _FORMAT:
                raise ValueError(f"its format is not {_FORMAT}")
            yield Archive(file)
    except (OSError, EOFError, KeyError, ValueError, BadZipFile, zlib.error) as error:
        raise WeightsError(f"cannot read the weights in {path}: {error}") from error


def write_archive(path: Path, entries: NDArray[np.int16], **arrays: Any) -> None:
    # With the sign in the lowest bit most high bytes are zero, and kept apart they compress well.
    folded = (entries << 1 ^ entries >> 15).view(np.uint16)
    low, high = folded.astype(np.uint8), (folded >> 8).astype(np.uint8)
    with path.open("wb") as file:
        np.savez_compressed(file, format=_FORMAT, **arrays, low=low, high=high)


@inlined
def joined(low: int, high: int) -> int:
    folded = np.int64(low) | np.int64(high) << 8
    return int(folded >> 1 ^ -(folded & 1))
