"""Temporal coherence learning: TD(lambda) in which each weight sets its own learning rate.

A weight's rate is |sum of its errors| / sum of |its errors|: near 1 while the errors agree, and
near 0 once they are only noise. The two sums are kept as the real and imaginary parts of one
number, so that they share a cache line.
"""

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.bitboard import TOP_RANK, cells_of, symmetries
from tui2048_ntuple.native import inlined, kernel
from tui2048_ntuple.network import PATTERNS, entries, prefetch_entries, stem_entries

Weights = NDArray[np.float32]
ErrorSums = NDArray[np.complex64]
Steps = NDArray[np.int64]
"""A row for each move of an episode: the board after it, and its points."""

UNTRAINED = 1e-9 + 1e-9j
"""Error sums that give a rate of 1."""
FROZEN = complex(0, np.inf)
"""Error sums that give a rate of 0 for ever."""

_TOP_TILE_WORTH = 200_000
"""The points credited to any board with a 32768, where a packed board can go no further."""
_LAMBDA = 0.5
_WEIGHTS_PER_BOARD = 8 * PATTERNS * 2
_PREFETCH_STEPS = 2


@inlined
def value(weights: Weights, board: int) -> float:
    """The points expected after this board, which awaits its new tile."""
    if cells_of(board, TOP_RANK):
        return _TOP_TILE_WORTH
    total = np.float32(0)
    for view in symmetries(board):
        a, b, c, d = entries(view)
        total += (weights[a] + weights[b]) + (weights[c] + weights[d])
        a, b, c, d = stem_entries(view)
        total += (weights[a] + weights[b]) + (weights[c] + weights[d])
    return float(total)


@inlined
def _nudge(weights: Weights, sums: ErrorSums, entry: int, share: np.float32) -> np.float32:
    """Move one weight by its share of an error, at its own rate, and return the change."""
    errors = sums[entry]
    change: np.float32 = share * abs(errors.real) / errors.imag
    weights[entry] += change
    sums[entry] = errors + complex(share, abs(share))
    return change


@kernel
def learn(weights: Weights, sums: ErrorSums, steps: Steps, target: float) -> None:
    """Learn from an episode, last move first. `target` is the worth of its last board."""
    for step in range(len(steps) - 1, -1, -1):
        upcoming = steps[max(step - _PREFETCH_STEPS, 0), 0]
        prefetch_entries(weights, upcoming)
        prefetch_entries(sums, upcoming)
        board, points = steps[step, 0], steps[step, 1]
        estimate = value(weights, board)
        share = np.float32((target - estimate) / _WEIGHTS_PER_BOARD)
        change = np.float32(0)
        for view in symmetries(board):
            for entry in entries(view):
                change += _nudge(weights, sums, entry, share)
            for entry in stem_entries(view):
                change += _nudge(weights, sums, entry, share)
        target = points + _LAMBDA * target + (1 - _LAMBDA) * (estimate + float(change))
