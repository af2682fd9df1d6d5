"""Gradient descent for the late network, in which each row's steps shrink with its use."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.late.features import rows_of
from tui2048_ntuple.late.lanes import (
    LANES,
    Lanes,
    add,
    add_to_row,
    dot,
    multiply,
    rectify,
    sum_of_rows,
)
from tui2048_ntuple.late.network import PLAIN, SQUARED, Head, risk_of_lanes
from tui2048_ntuple.native import inlined, kernel, prefetch

Floats = NDArray[np.float32]

_MEMORY = 0.9999
_HEAD_RATE = 0.4
_SMALLEST_RISK = 1e-4
_PREFETCH_STEPS = 2


class Learner(NamedTuple):
    table: Floats
    head: Head
    table_use: Floats
    head_use: Floats
    """For each row, the fading sum of the squares of its gradients."""


@inlined
def _nudge(rows: Floats, use: Floats, row: int, slope: Lanes, size: float, step: float) -> None:
    used = np.float32(_MEMORY) * use[row] + np.float32(size)
    use[row] = used
    add_to_row(rows, row, slope, np.float32(step) / sqrt(used))


@inlined
def _size(slope: Lanes, error: float) -> float:
    return dot(slope, slope) / LANES * error**2 + 1e-12


@kernel
def learn(
    learner: Learner, boards: NDArray[np.int64], targets: NDArray[np.float64], rate: float
) -> None:
    """A step for each board, in order."""
    table, head, table_use, head_use = learner
    for index in range(len(boards)):
        for row in rows_of(boards[min(index + _PREFETCH_STEPS, len(boards) - 1)]):
            prefetch(table, row * LANES)
            prefetch(table, row * LANES + LANES // 2)
            prefetch(table_use, row)
        rows = rows_of(boards[index])
        lanes = sum_of_rows(table, rows)
        estimate = risk_of_lanes(head, lanes)
        # In standard deviations, so that small risks are learned as well as large ones.
        error = (targets[index] - estimate) / sqrt(estimate * (1 - estimate) + _SMALLEST_RISK)
        error = min(max(error, -1.0), 1.0)
        half = multiply(rectify(lanes), sum_of_rows(head, (SQUARED,)))
        slope = add(add(half, half), sum_of_rows(head, (PLAIN,)))
        size = _size(slope, error)
        for row in rows:
            _nudge(table, table_use, row, slope, size, rate * error)
        for row, inputs in ((PLAIN, lanes), (SQUARED, multiply(rectify(lanes), lanes))):
            _nudge(head, head_use, row, inputs, _size(inputs, error), _HEAD_RATE * rate * error)
