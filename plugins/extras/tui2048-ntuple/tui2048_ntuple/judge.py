"""Either network behind one face, for the search and the playouts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui2048_ntuple import weights
from tui2048_ntuple.archive import SHIPPED
from tui2048_ntuple.late import weights as late_weights
from tui2048_ntuple.late.lanes import LANES
from tui2048_ntuple.late.network import Head, risk
from tui2048_ntuple.native import inlined
from tui2048_ntuple.network import sum_of_entries
from tui2048_ntuple.stages import Stage
from tui2048_ntuple.weights import POINTS_PER_UNIT

SAFE = 1_000_000
"""What a board with no risk is worth to the late network. One that is lost is worth 0."""


class Judge(NamedTuple):
    late: bool
    table: NDArray[np.int16]
    head: Head
    """The main network has an empty one."""

    @classmethod
    def read(cls, stage: Stage, folder: Path = SHIPPED) -> "Judge":
        path = stage.weights(folder)
        if stage is Stage.LATE:
            return cls(True, *late_weights.read_weights(path))
        return cls(False, weights.read_weights(path), np.zeros((0, LANES), np.float32))


judge_for = cache(Judge.read)
"""A shipped network, which stays in memory."""


@inlined
def worth(judge: Judge, after: int) -> int:
    """Of a board that awaits its new tile: the points to come, or how safe it is."""
    if judge.late:
        return int(SAFE * (1 - risk(judge.table, judge.head, after)))
    return POINTS_PER_UNIT * sum_of_entries(judge.table, after)


@inlined
def reward(judge: Judge, points: int) -> int:
    """What a move's own points add to its worth."""
    return 0 if judge.late else points
