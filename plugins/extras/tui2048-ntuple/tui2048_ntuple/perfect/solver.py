"""The two passes of a solve, a layer at a time: forward to find afterstates, back to value them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tui2048_ntuple.perfect.geometry import Keys, geometry_of
from tui2048_ntuple.perfect.kernels import (
    TARGETS,
    Values,
    back_up,
    expand,
    fill_index,
    fill_top_ranks,
)
from tui2048_ntuple.perfect.rules import Rules

NO_KEYS: Keys = np.zeros(0, np.int64)

_MOVES = 4


class Solved(NamedTuple):
    """A layer with its values."""

    keys: Keys
    values: Values
    slots: Keys
    """A hash table of the keys."""

    @classmethod
    def of(cls, keys: Keys, values: Values) -> "Solved":
        slots = np.zeros(4 << len(keys).bit_length(), np.int64)
        fill_index(keys, slots)
        return cls(keys, values, slots)


def next_layer(rules: Rules, layers: Mapping[int, Keys], number: int, seeds: Keys) -> Keys:
    """The sorted keys of layer `number`: `seeds`, and whatever the two before it lead to."""
    sources = [(layers.get(number - rank, NO_KEYS), rank) for rank, _ in rules.new_tiles]
    most = sum(len(layer) for layer, _ in sources) * rules.cells * _MOVES
    found, count = np.empty(len(seeds) + most, np.int64), len(seeds)
    found[:count] = seeds
    for layer, rank in sources:
        count += expand(geometry_of(rules), layer, rank, found[count:], np.empty(_MOVES, np.int64))
    # Several times quicker than `np.unique`.
    (found := found[:count]).sort()
    distinct: Keys = np.concatenate([found[:1], found[1:][found[1:] != found[:-1]]])
    return distinct


def values_of(
    rules: Rules, keys: Keys, number: int, solved: Mapping[int, Solved], target: int
) -> Values:
    """The values in layer `number`. `solved` must hold every afterstate that these lead to."""
    values, scratch = no_values(keys), np.empty((2, _MOVES), np.int64)
    for rank, chance in rules.new_tiles:
        _, onward, slots = solved.get(number + rank) or Solved.of(NO_KEYS, no_values(NO_KEYS))
        back_up(geometry_of(rules), keys, rank, chance, slots, onward, target, values, scratch)
    values[:, 1:][top_ranks(keys)[:, None] >= target + np.arange(TARGETS)] = 1
    return values


def no_values(keys: Keys) -> Values:
    return np.zeros((len(keys), 1 + TARGETS))


def top_ranks(keys: Keys) -> Keys:
    fill_top_ranks(keys, ranks := np.empty_like(keys))
    return ranks
