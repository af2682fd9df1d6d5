"""Solving every afterstate that a game can reach, into a table's file."""

import zlib
from collections import defaultdict
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.perfect.geometry import Keys
from tui2048_ntuple.perfect.kernels import TARGETS, Values
from tui2048_ntuple.perfect.rules import CELL_BITS, Rules, key_of, layer_of
from tui2048_ntuple.perfect.solver import Solved, next_layer, top_ranks, values_of
from tui2048_ntuple.perfect.table import BLOCK_BOARDS, TableWriter, position

_FORWARD_SHARE = 0.4
"""Of a build's time."""

_OPENING_LAYERS = 5
"""A game starts with two tiles, and so in one of the layers below this."""


class Summary(NamedTuple):
    afterstates: int
    points: float
    """The mean score of perfect play."""
    chances: dict[int, float]
    """The best chance of each tile, from the opening."""

    def __str__(self) -> str:
        chances = ", ".join(f"{tile}: {chance:.6f}" for tile, chance in self.chances.items())
        return (
            f"From the opening, perfect play scores a mean of {self.points:,.6f}. "
            f"The best chance of each tile is {chances}."
        )


def build(rules: Rules, file: BinaryIO) -> Generator[float, None, Summary]:
    """Yield the share that is done. Only three layers are unpacked at a time."""
    packed, total = yield from _find_layers(rules)
    first_target, writer, done = rules.target_rank(0), TableWriter(rules, file), 0
    solved: dict[int, Solved] = {}
    with ThreadPoolExecutor(1) as compressor:  # It writes a layer while the next is solved.
        written = compressor.submit(lambda: None)
        for number in reversed(range(len(packed))):
            keys = _unpack(packed.pop())
            values = values_of(rules, keys, number, solved, first_target)
            solved[number] = Solved.of(keys, values)
            if number + 2 >= _OPENING_LAYERS:
                solved.pop(number + 2, None)
            stored = _stored(keys, values, first_target)
            written.result()
            written = compressor.submit(_write_layer, writer, number, stored)
            done += len(keys)
            yield _FORWARD_SHARE + (1 - _FORWARD_SHARE) * done / total
        written.result()
    writer.finish()
    points, *chances = _opening_values(rules, solved).tolist()
    return Summary(total, points, {1 << first_target + n: its for n, its in enumerate(chances)})


def _find_layers(rules: Rules) -> Generator[float, None, tuple[list[bytes], int]]:
    """Return each layer's keys, packed, and how many there are in all."""
    seeds: dict[int, list[int]] = defaultdict(list)
    for board, _ in rules.openings():
        slides = map(board.slide, board.legal_moves)
        seeds[layer_of(board)] += [key_of(slide.board) for slide in slides]
    layers: dict[int, Keys] = {}
    packed, total = [], 0
    for number in count():
        keys = next_layer(rules, layers, number, np.array(seeds[number], np.int64))
        layers[number] = keys
        layers.pop(number - 2, None)
        if number >= _OPENING_LAYERS and not any(map(len, layers.values())):
            break
        packed.append(_pack(keys))
        total += len(keys)
        yield _FORWARD_SHARE * min(total / rules.most_afterstates, 1)
    return packed, total


def _pack(keys: Keys) -> bytes:
    """As in a block, the first bytes of all the keys go together, and so on."""
    return zlib.compress(keys.view(np.uint8).reshape(-1, 8).T.tobytes(), zlib.Z_BEST_SPEED)


def _unpack(packed: bytes) -> Keys:
    regrouped = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(8, -1)
    return regrouped.T.flatten().view(np.int64)


def _stored(keys: Keys, values: Values, first_target: int) -> NDArray[np.uint32]:
    """A block's three arrays. Of the chances, only that of the board's next tile is kept."""
    column = np.maximum(top_ranks(keys) + 1 - first_target, 0)
    # A tile beyond the three targets is too large for the board, so its chance is 0.
    own = values[np.arange(len(keys)), 1 + np.minimum(column, TARGETS - 1)] * (column < TARGETS)
    floats = np.array([values[:, 0], own], np.float32)
    return np.vstack([(keys >> CELL_BITS).astype(np.uint32), floats.view(np.uint32)])


def _write_layer(writer: TableWriter, number: int, stored: NDArray[np.uint32]) -> None:
    for start in range(0, stored.shape[1], BLOCK_BOARDS):
        block = stored[:, start : start + BLOCK_BOARDS]
        writer.add_block(position(number, int(block[0, 0])), block.tobytes())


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
