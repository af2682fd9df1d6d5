"""Solving every afterstate that a game can reach, into a table's file."""

import zlib
from collections import defaultdict
from collections.abc import Generator
from itertools import accumulate, count
from typing import BinaryIO, NamedTuple

import numpy as np

from tui2048_ntuple.perfect.geometry import Keys
from tui2048_ntuple.perfect.kernels import TARGETS, Values
from tui2048_ntuple.perfect.rules import BOARD_BYTES, CELL_BITS, Rules, key_of, layer_of
from tui2048_ntuple.perfect.solver import Solved, next_layer, top_ranks, values_of
from tui2048_ntuple.perfect.table import index_of

_FORWARD_SHARE = 0.45
"""Of a build's time."""

_OPENING_LAYERS = 5


class Summary(NamedTuple):
    afterstates: int
    points: float
    """The mean score of perfect play."""
    chances: dict[int, float]
    """The best chance of each tile, from the opening."""


def build(rules: Rules, file: BinaryIO) -> Generator[float, None, Summary]:
    """Yield the share that is done. Only three layers are in memory at a time."""
    counts = yield from _find_layers(rules, file)
    starts, total = [0, *accumulate(counts)], sum(counts)
    first_target, checksums = rules.target_rank(0), [0] * len(counts)
    solved: dict[int, Solved] = {}
    for number in reversed(range(len(counts))):
        file.seek(BOARD_BYTES * starts[number])
        keys = np.frombuffer(bytearray(file.read(8 * counts[number])), np.int64)
        values = values_of(rules, keys, number, solved, first_target)
        solved[number] = Solved.of(keys, values)
        if number + 2 >= _OPENING_LAYERS:
            solved.pop(number + 2, None)
        stored = _stored(keys, values, first_target)
        checksums[number] = zlib.crc32(stored)
        file.seek(BOARD_BYTES * starts[number])
        file.write(stored)
        yield _FORWARD_SHARE + (1 - _FORWARD_SHARE) * (1 - starts[number] / total)
    file.seek(BOARD_BYTES * total)
    file.write(index_of(rules, counts, checksums))
    points, *chances = _opening_values(rules, solved).tolist()
    return Summary(total, points, {1 << first_target + n: its for n, its in enumerate(chances)})


def _find_layers(rules: Rules, file: BinaryIO) -> Generator[float, None, list[int]]:
    """Leave each layer's whole keys in the room that it will take. Return how many each has."""
    seeds: dict[int, list[int]] = defaultdict(list)
    for board, _ in rules.openings():
        slides = map(board.slide, board.legal_moves)
        seeds[layer_of(board)] += [key_of(slide.board) for slide in slides]
    layers: dict[int, Keys] = {}
    counts: list[int] = []
    for number in count():
        keys = next_layer(rules, layers, number, np.array(seeds[number], np.int64))
        layers[number] = keys
        layers.pop(number - 2, None)
        if number >= _OPENING_LAYERS and not any(map(len, layers.values())):
            break
        file.write(keys.tobytes().ljust(BOARD_BYTES * len(keys), b"\0"))
        counts.append(len(keys))
        yield _FORWARD_SHARE * min(sum(counts) / rules.most_afterstates, 1)
    return counts


def _stored(keys: Keys, values: Values, first_target: int) -> bytes:
    """Of the chances, only that of the board's next tile is kept. No game gets past the last."""
    column = np.maximum(top_ranks(keys) + 1 - first_target, 0)
    own = values[np.arange(len(keys)), 1 + np.minimum(column, TARGETS - 1)] * (column < TARGETS)
    arrays = (keys >> CELL_BITS).astype(np.uint32), np.array([values[:, 0], own], np.float32)
    return b"".join(array.tobytes() for array in arrays)


def _opening_values(rules: Rules, solved: dict[int, Solved]) -> Values:
    mean = np.zeros(1 + TARGETS)
    for board, chance in rules.openings():
        keys, values, _ = solved[layer_of(board)]
        slides = list(map(board.slide, board.legal_moves))
        rows = []
        for slide in [slide for slide in slides if rules.wins(slide)] or slides:
            row = values[np.searchsorted(keys, key_of(slide.board))].copy()
            row[0] = slide.points + row[0] * (not rules.wins(slide))
            rows.append(row)
        mean += chance * np.max(rows, axis=0)
    return mean
