"""The search's board: a tuple of lanes, each a tuple of ranks. A tile of rank r is 2**r.

A lane is a row or a column. Nothing here tells the two apart, so a board is never turned back after
a move up or down. All work on a lane is done once, the first time that it is met.
"""

# ruff: noqa: B905 - a keyword argument doubles the cost of the calls to zip in the inner loop.

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from operator import getitem
from typing import NamedTuple, TypeVar

from tui2048 import Board

T = TypeVar("T")

Lane = tuple[int, ...]
Lanes = tuple[Lane, ...]

Judge = Callable[[bool, Lane], float]
"""The worth of a lane, on an edge or not. A board is worth the sum over its rows and columns."""

Reply = tuple[float, Lanes]
"""The worth of the board after a move, and that board."""

NEW_RANKS = (1, 2)


def lanes_of(board: Board) -> Lanes:
    return tuple(tuple(max(tile.bit_length() - 1, 0) for tile in row) for row in board.grid)


def with_rank(lane: Lane, cell: int, rank: int) -> Lane:
    return (*lane[:cell], rank, *lane[cell + 1 :])


def _slid(lane: Lane) -> Lane:
    """The lane after sliding toward its start."""
    ranks: list[int] = []
    unmerged = 0
    for rank in filter(None, lane):
        if rank == unmerged:
            ranks[-1] += 1
            unmerged = 0
        else:
            ranks.append(rank)
            unmerged = rank
    return (*ranks, *[0] * (len(lane) - len(ranks)))


class _Table(dict[Lane, T]):
    """Fills itself in on demand. A hit costs half as much as one of `functools.lru_cache`."""

    def __init__(self, compute: Callable[[Lane], T], limit: int = 100_000) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, lane: Lane) -> T:
        if len(self) > self._limit:
            self.clear()
        found = self[lane] = self._compute(lane)
        return found


_SLID = _Table(_slid)


class _Slide(NamedTuple):
    """One lane, slid one way."""

    lane: Lane
    worth: float
    moved: bool
    landings: dict[int, list[tuple[int, Lane, float, bool]]]
    """By the rank of a new tile: each cell that it may land in, and the fields above if it does."""


class Mover:
    """Plays moves on boards of one shape, and judges the results."""

    def __init__(self, rows: int, cols: int, judge: Judge) -> None:
        worths = [_Table(partial(judge, edge)) for edge in (False, True)]
        limit = 400_000 // max(rows, cols) ** 2  # A lane's slides take up its length squared.
        slides = [_Table(partial(_both_ways, table), limit) for table in worths]
        edges = {side: [at in (0, side - 1) for at in range(side)] for side in (rows, cols)}
        # For a board of so many lanes, the table of each lane.
        self._worths = {side: [worths[edge] for edge in edges[side]] for side in edges}
        self._slides = {side: [slides[edge] for edge in edges[side]] for side in edges}

    def worth(self, board: Lanes) -> float:
        along: float = sum(map(getitem, self._worths[len(board)], board))
        across: float = sum(map(getitem, self._worths[len(board[0])], zip(*board)))
        return along + across

    def replies(self, board: Lanes, rank: int) -> dict[int, list[Reply]]:
        """For each empty cell, counted lane by lane, the legal moves once a new tile is there.

        The tile changes one lane, so the others are slid and judged once for all the cells.
        """
        found: dict[int, list[Reply]] = defaultdict(list)
        width = len(board[0])
        for lanes, lane_step, cell_step in ((board, width, 1), (tuple(zip(*board)), 1, width)):
            across = self._worths[len(lanes[0])]
            for slides in zip(*map(getitem, self._slides[len(lanes)], lanes)):
                plain, worths, moved, landings = zip(*slides)
                after, along, movers = list(plain), sum(worths), sum(moved)
                for at, landing in enumerate(landings):
                    if not landing:
                        continue
                    previous, others = None, along - worths[at]
                    for cell, lane, own, moves in landing[rank]:
                        replies = found[at * lane_step + cell * cell_step]
                        if moves or movers > moved[at]:
                            if lane != previous:
                                after[at] = previous = lane
                                worth = others + own + sum(map(getitem, across, zip(*after)))
                                reply = worth, tuple(after)
                            replies.append(reply)
                    after[at] = plain[at]
        return found


def _both_ways(worths: _Table[float], lane: Lane) -> tuple[_Slide, _Slide]:
    return _slide(worths, lane, 1), _slide(worths, lane, -1)


def _slide(worths: _Table[float], lane: Lane, step: int) -> _Slide:
    def outcome(before: Lane) -> tuple[Lane, float, bool]:
        after = _SLID[before[::step]][::step]
        return after, worths[after], after != before

    empty = [cell for cell, rank in enumerate(lane) if not rank]
    landings = {
        rank: [(cell, *outcome(with_rank(lane, cell, rank))) for cell in empty]
        for rank in (NEW_RANKS if empty else ())
    }
    return _Slide(*outcome(lane), landings)
