"""A weights file: a compressed NumPy archive of plain numbers, read without pickle."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(__file__).with_name("data")

_FORMAT = 1


class WeightsError(Exception):
    """A weights file is missing, damaged or of another format."""


class Archive(NamedTuple):
    file: ZipFile

    def read(self, name: str, dtype: type[np.number], *shape: int) -> NDArray[Any]:
        with self._open(name, dtype, shape) as member:
            return np.frombuffer(member.read(), dtype).reshape(shape).copy()

    def entries(self, counts: Sequence[int]) -> Iterator[NDArray[np.int16]]:
        """All the entries, in pieces of these lengths, so that they are never in memory twice."""
        shape = (sum(counts),)
        with self._open("low", np.uint8, shape) as low, self._open("high", np.uint8, shape) as high:
            for count in counts:
                lows, highs = (np.frombuffer(it.read(count), np.uint8, count) for it in (low, high))
                folded = highs.astype(np.uint16) << 8 | lows
                yield (folded >> 1 ^ -(folded & 1)).view(np.int16)

    @contextmanager
    def _open(
        self, name: str, dtype: type[np.number], shape: tuple[int, ...]
    ) -> Iterator[IO[bytes]]:
        """An array's bytes, once it is checked: compiled code trusts its shape."""
        with self.file.open(f"{name}.npy") as member:
            np.lib.format.read_magic(member)
            if np.lib.format.read_array_header_1_0(member) != (shape, False, np.dtype(dtype)):
                raise ValueError(f"its array {name!r} has the wrong type or shape")
            yield member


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
