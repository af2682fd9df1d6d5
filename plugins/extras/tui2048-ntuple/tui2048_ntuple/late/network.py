"""The late network: the risk of losing within the next few hundred moves.

Each pattern of a board picks a row of `LANES` numbers, where the main network picks one. The rows
are added up, and the risk's logit is a weighted sum of the lanes and of their rectified squares.
The squares let patterns at opposite ends of the board depend on each other.
"""

from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple.late.features import rows_of
from tui2048_ntuple.late.lanes import Lanes, dot, multiply, rectify, sum_of_rows
from tui2048_ntuple.native import inlined, kernel

Head = NDArray[np.float32]
"""Two rows of weights."""
PLAIN, SQUARED = range(2)


@inlined
def risk_of_lanes(head: Head, lanes: Lanes) -> float:
    squares = multiply(rectify(lanes), lanes)
    logit = dot(lanes, sum_of_rows(head, (PLAIN,))) + dot(squares, sum_of_rows(head, (SQUARED,)))
    return 1 / (1 + exp(-logit))


@kernel
def risk(table: NDArray[Any], head: Head, after: int) -> float:
    """For a board that awaits its new tile."""
    return risk_of_lanes(head, sum_of_rows(table, rows_of(after)))
