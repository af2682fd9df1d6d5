"""A table's file: its layers in order, an index of them in JSON, and the index's length and CRC.

A layer is three arrays of one length: sorted keys as uint32, the points to come as float32, and the
chance of the next tile as float32. A key's lowest cell is left out, as the layer's sum implies it.
"""

import json
import mmap
import struct
import sys
import zlib
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, NoReturn

from tui2048_ntuple.perfect.rules import BOARD_BYTES, CELL_BITS, Rules

_FOOTER = struct.Struct("<II")


class Worth(NamedTuple):
    points: float
    chance: float


class Layer(NamedTuple):
    keys: "memoryview[int]"
    points: "memoryview[float]"
    chances: "memoryview[float]"

    def find(self, key: int) -> Worth | None:
        at = bisect_left(self.keys, key >> CELL_BITS)
        found = at < len(self.keys) and self.keys[at] == key >> CELL_BITS
        return Worth(self.points[at], self.chances[at]) if found else None


def index_of(rules: Rules, counts: list[int], checksums: list[int]) -> bytes:
    """The end of the file, given each layer's number of boards and CRC."""
    index = json.dumps([rules.name, sys.byteorder, counts, checksums]).encode()
    return index + _FOOTER.pack(len(index), zlib.crc32(index))


class TableFile:
    """The index is checked as it opens and each layer as it is first read, so opening is quick."""

    def __init__(self, rules: Rules, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            try:
                self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                length, checksum = _FOOTER.unpack(self._map[-_FOOTER.size :])
                end = len(self._map) - _FOOTER.size - length
                if end < 0 or zlib.crc32(index := self._map[end : -_FOOTER.size]) != checksum:
                    raise ValueError
                name, order, counts, checksums = json.loads(index)
                self._starts = [0, *accumulate(BOARD_BYTES * count for count in counts)]
                self._unchecked = dict(enumerate(checksums))
                sound = (name, order, self._starts[-1]) == (rules.name, sys.byteorder, end)
            except (ValueError, TypeError, struct.error):
                sound = False
        if not sound:
            self._discard()

    def layer(self, number: int) -> Layer:
        """Past the last, an empty one."""
        # Or else a long run would come to count the whole file as its memory.
        self._map.madvise(mmap.MADV_DONTNEED)
        start, end = self._starts[number : number + 2] if number + 1 < len(self._starts) else (0, 0)
        data, third = memoryview(self._map)[start:end], (end - start) // 3
        if number in self._unchecked:
            if zlib.crc32(data) != self._unchecked[number]:
                self._discard()
            del self._unchecked[number]
        numbers = data[third:].cast("f")
        return Layer(data[:third].cast("I"), numbers[: third // 4], numbers[third // 4 :])

    def _discard(self) -> NoReturn:
        self._path.unlink(missing_ok=True)
        raise ValueError("its table was damaged, so it is deleted and can be built again")
