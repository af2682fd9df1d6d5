"""The chance of the next big tile on a board that the network's own play has led to.

It is the share of games that went on to make the tile from the same *phase*, times a factor for
how the network's value of this board compares with the usual one there. A phase is a *chapter*,
the set of 2048, 4096, 8192 and 16384 on the board, with the other tiles' sum in steps of 64.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.archive import WeightsError
from tui2048_ntuple.bitboard import CELLS, TOP_RANK

FILE_NAME = "odds.json"
TARGETS = range(11, TOP_RANK + 1)
"""The ranks of 2048 to 32768."""
RATIOS = (0, 0.25, 0.5, 0.7, 0.85, 0.95, 1, 1.05, 1.15, 1.5)
"""A board's value over the usual one, at the points where a factor is stored."""

CHAPTERS = 1 << len(TARGETS) - 1
_SUMS = 48
PHASES = CHAPTERS * _SUMS
_SUM_STEP = 64
_NEARLY_SURE = 0.999

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Odds(NamedTuple):
    shares: Floats
    """For each phase."""
    usual_values: Floats
    """For each phase."""
    factors: Floats
    """For each chapter, a row with a factor for each of `RATIOS`."""

    def chances(self, phases: Integers, values: Integers) -> Floats:
        ratios = values / self.usual_values[phases]
        factors = (nearness(ratios) * self.factors[chapters_of(phases)]).sum(axis=1)
        return np.asarray(np.minimum(self.shares[phases] * factors, _NEARLY_SURE))

    def write(self, path: Path) -> None:
        fields = {name: array.round(4).tolist() for name, array in self._asdict().items()}
        path.write_text(json.dumps(fields, separators=(",", ":")) + "\n")

    @classmethod
    def read(cls, path: Path) -> "Odds":
        try:
            fields = json.loads(path.read_bytes())
            shapes = (PHASES,), (PHASES,), (CHAPTERS, len(RATIOS))
            arrays = (np.array(fields[name], np.float64) for name in cls._fields)
            return cls(*map(np.reshape, arrays, shapes))
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise WeightsError(f"cannot read the odds in {path}: {error}") from error


def target_rank(top_rank: int) -> int:
    """The next big tile: twice the largest on the board, and at least 2048."""
    return max(top_rank + 1, TARGETS[0])


def nearness(ratios: Floats) -> Floats:
    """For each ratio, a row of the weights with which it lies between those of `RATIOS`."""
    return np.array([np.interp(ratios, RATIOS, unit) for unit in np.eye(len(RATIOS))]).T


def chapters_of(phases: Integers) -> Integers:
    return phases // _SUMS


def phases_of(boards: Integers) -> Integers:
    ranks = boards[:, None] >> 4 * np.arange(CELLS) & 15
    tiles = 1 << ranks & ~1
    big = np.bitwise_or.reduce(tiles, axis=1) >> TARGETS[0]
    rest = tiles.sum(axis=1) - (big << TARGETS[0])
    # The remainder only keeps a board with a 32768, which needs no phase, inside the table.
    return np.asarray((big * _SUMS + np.minimum(rest // _SUM_STEP, _SUMS - 1)) % PHASES)
