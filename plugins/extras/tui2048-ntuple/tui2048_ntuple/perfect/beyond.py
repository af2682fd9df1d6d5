"""Solving from afterstates that no game reaches, and so no table has, until play rejoins it."""

from collections.abc import Sequence

import numpy as np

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
from tui2048_ntuple.perfect.table import Layer, TableFile, Worth


def solve_beyond(
    rules: Rules, table: TableFile, first: int, seeds: Sequence[int], target: int, most: int
) -> tuple[dict[int, Worth], bool]:
    """The worth of each key in `seeds`, of layer `first`, and whether those are exact.

    After about `most` afterstates it stops, and counts only the points up to there.
    """
    unknown: dict[int, Keys] = {}
    every: list[Keys] = []
    number, count = first, 0
    while not every or len(unknown[number - 1]) + len(unknown.get(number - 2, NO_KEYS)):
        keys = next_layer(rules, unknown, number, NO_KEYS if every else np.array(seeds, np.int64))
        lacking = keys[~_look_up(table.layer(number), keys)[0]]
        unknown[number] = lacking if count <= most else NO_KEYS
        every.append(keys)
        number, count = number + 1, count + len(keys)
    solved: dict[int, Solved] = {}
    exact = True
    for number, keys in reversed(list(enumerate(every, first))):
        known, values = _look_up(table.layer(number), keys)
        if len(unknown[number]):
            values[~known] = values_of(rules, unknown[number], number, solved, target)
        else:
            exact &= bool(known.all())
        values[top_ranks(keys) >= target, 1] = 1
        solved[number] = Solved.of(keys, values)
        solved.pop(number + 2, None)
    keys, values, _ = solved[first]
    return dict(zip(keys.tolist(), map(Worth._make, values[:, :2].tolist()), strict=True)), exact


def _look_up(layer: Layer, keys: Keys) -> tuple[np.typing.NDArray[np.bool], Values]:
    """Which of `keys` it has, and their values. The others' are 0."""
    stored, short = np.asarray(layer.keys), (keys >> CELL_BITS).astype(np.uint32)
    places = np.searchsorted(stored, short)
    known = places < len(stored)
    known[known] = stored[places[known]] == short[known]
    values = no_values(keys)
    for column, numbers in enumerate((layer.points, layer.chances)):
        values[known, column] = np.asarray(numbers)[places[known]]
    return known, values
