"""A table's file: blocks of afterstates, an index of the blocks, and the index's length and CRC.

Layers run from the last to the first, each sorted by key and cut into blocks. A block is three
arrays of one length: keys as uint32, the points to come as float32, and the chance of the next tile
as float32. A key's lowest cell is left out, as the layer's sum implies it. Each block is gzipped
with the first bytes of all its numbers together, then the second bytes and so on, which halves it.

The index is two arrays of int64: each block's first `position`, and where in the file it ends.
"""

import os
import struct
import sys
import weakref
import zlib
from array import array
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn

from tui2048_ntuple.perfect.rules import CELL_BITS, Rules

BLOCK_BOARDS = 256
"""More would save little disk, and slow every look-up."""

_FOOTER = struct.Struct("<II")
_GZIP = 16 + zlib.MAX_WBITS
_NUMBER_BYTES = 4


class Worth(NamedTuple):
    points: float
    chance: float


def position(layer: int, short_key: int) -> int:
    """A number that grows from the file's start to its end."""
    return short_key - (layer << 32)


class TableWriter:
    def __init__(self, rules: Rules, file: BinaryIO) -> None:
        self._rules, self._file = rules, file
        self._firsts, self._ends = array("q"), array("q")

    def add_block(self, first: int, numbers: bytes) -> None:
        regrouped = b"".join(numbers[at::_NUMBER_BYTES] for at in range(_NUMBER_BYTES))
        self._file.write(zlib.compress(regrouped, zlib.Z_BEST_SPEED, _GZIP))
        self._firsts.append(first)
        self._ends.append(self._file.tell())

    def finish(self) -> None:
        index = (self._firsts + self._ends).tobytes()
        self._file.write(index + _FOOTER.pack(len(index), _checksum(self._rules, index)))


class TableFile:
    """The index is checked as it opens and each block as it is read, so opening is quick."""

    def __init__(self, rules: Rules, path: Path) -> None:
        self._path, self._file = path, os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        size = os.fstat(self._file).st_size
        footer_at = size - _FOOTER.size
        length, checksum = _FOOTER.unpack(self._read(footer_at, size))
        index = self._read(footer_at - length, footer_at)
        if _checksum(rules, index) != checksum:
            self._discard()
        self.firsts, self._ends = array("q", index[: length // 2]), array("q", index[length // 2 :])

    def blocks_of(self, layer: int) -> range:
        start, end = (bisect_left(self.firsts, position(its, 0)) for its in (layer, layer - 1))
        return range(start, end)

    def block(self, number: int) -> bytearray:
        """Its three arrays."""
        try:
            stored = self._read(self._ends[number - 1] if number else 0, self._ends[number])
            regrouped = zlib.decompress(stored, _GZIP)
        except zlib.error:
            self._discard()
        numbers, count = bytearray(len(regrouped)), len(regrouped) // _NUMBER_BYTES
        for at in range(_NUMBER_BYTES):
            numbers[at::_NUMBER_BYTES] = regrouped[at * count : (at + 1) * count]
        return numbers

    def find(self, layer: int, key: int) -> Worth | None:
        short_key = key >> CELL_BITS
        number = bisect_right(self.firsts, position(layer, short_key)) - 1
        if number < 0 or self.firsts[number] < position(layer, 0):
            return None
        block = memoryview(self.block(number))
        keys, floats = block[: len(block) // 3].cast("I"), block[len(block) // 3 :].cast("f")
        at = bisect_left(keys, short_key)
        found = at < len(keys) and keys[at] == short_key
        return Worth(*floats[at :: len(keys)]) if found else None

    def _read(self, start: int, end: int) -> bytes:
        if start < 0:
            self._discard()
        return os.pread(self._file, end - start, start)

    def _discard(self) -> NoReturn:
        self._path.unlink(missing_ok=True)
        raise ValueError("its table was damaged, so it is deleted and can be built again")


def _checksum(rules: Rules, index: bytes) -> int:
    """A table that is for other rules, or another byte order, fails it too."""
    return zlib.crc32(index, zlib.crc32(f"{rules.name} {sys.byteorder}".encode()))
