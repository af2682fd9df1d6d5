"""Solving from afterstates that no game reaches, and so no table has, until play rejoins it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.perfect.geometry import Keys
from tui2048_ntuple.perfect.kernels import Values
from tui2048_ntuple.perfect.rules import CELL_BITS, Rules
from tui2048_ntuple.perfect.solver import (
    NO_KEYS,
    Solved,
    next_layer,
    no_values,
    top_ranks,
    values_of,
)
from tui2048_ntuple.perfect.table import TableFile, Worth, position


def solve_beyond(
    rules: Rules, table: TableFile, first: int, seeds: Sequence[int], target: int, most: int
) -> tuple[dict[int, Worth], bool]:
    """The worth of each key in `seeds`, of layer `first`, and whether those are exact.

    After about `most` afterstates it stops, and counts only the points up to there.
    """
    unknown: dict[int, Keys] = {}
    found: list[tuple[Keys, NDArray[np.bool], Values]] = []
    number, count = first, 0
    while not found or len(unknown[number - 1]) + len(unknown.get(number - 2, NO_KEYS)):
        keys = next_layer(rules, unknown, number, NO_KEYS if found else np.array(seeds, np.int64))
        known, values = _look_up(table, number, keys)
        unknown[number] = keys[~known] if count <= most else NO_KEYS
        found.append((keys, known, values))
        number, count = number + 1, count + len(keys)
    solved: dict[int, Solved] = {}
    exact = True
    for number, (keys, known, values) in reversed(list(enumerate(found, first))):
        if len(unknown[number]):
            values[~known] = values_of(rules, unknown[number], number, solved, target)
        else:
            exact &= bool(known.all())
        values[top_ranks(keys) >= target, 1] = 1
        solved[number] = Solved.of(keys, values)
        solved.pop(number + 2, None)
    keys, values, _ = solved[first]
    rounded = values[:, :2].astype(np.float32)  # As the table's are, so that equals stay equal.
    return dict(zip(keys.tolist(), map(Worth._make, rounded.tolist()), strict=True)), exact


def _look_up(table: TableFile, layer: int, keys: Keys) -> tuple[NDArray[np.bool], Values]:
    """Which of `keys` it has, and their values. The others' are 0."""
    blocks, short_keys = table.blocks_of(layer), keys >> CELL_BITS
    firsts = np.asarray(table.firsts)[blocks.start : blocks.stop] - position(layer, 0)
    wanted = set((np.searchsorted(firsts, short_keys, "right") - 1).tolist()) - {-1}
    read = (np.frombuffer(table.block(blocks[at]), np.uint32) for at in sorted(wanted))
    stored = np.hstack([np.zeros((3, 0), np.uint32), *(block.reshape(3, -1) for block in read)])
    places = np.searchsorted(stored[0], short_keys)
    known = places < stored.shape[1]
    known[known] = stored[0, places[known]] == short_keys[known]
    values = no_values(keys)
    values[known, :2] = stored[1:, places[known]].view(np.float32).T
    return known, values
