"""Expectimax: the player picks the best move, and each new tile comes with its odds."""

from functools import lru_cache, partial
from math import inf
from time import perf_counter

from tui2048 import Board, Budget, Direction, Variant
from tui2048_hints import judges
from tui2048_hints.lanes import NEW_RANKS, Lanes, Mover, lanes_of, with_rank

MAX_DEPTH = 30
MAX_KNOWN = 200_000

WORK_PER_MS = 3000
"""For a counted budget. Trying a new tile in one cell is a unit of work for each row and column."""

BEAM = 2
"""Below the root, only this many moves are followed: those that look best at once."""

RARE = 0.2
TIGHT = 2
"""Past the first, a new tile with odds under `RARE` counts only with up to `TIGHT` cells free."""

QUICK_CELLS = 25
"""On a board this small the first round is so short that it is finished whatever the clock says."""

SOLVED_CELLS = 4
"""A board this small is searched to the end of the game, and valued in points still to come."""

MAX_SOLVED_TILE = 1 << 32
"""Beside a higher tile, those points would be lost in a float's rounding."""


class _OutOfTime(Exception):
    pass


class _Search:
    def __init__(self, mover: Mover, variant: Variant, losing: float) -> None:
        self.mover, self.losing = mover, losing
        self.lanes, self.work = variant.rows + variant.cols, 0
        self.deadline = self.allowance = inf
        odds = zip(NEW_RANKS, (1 - variant.four_chance, variant.four_chance), strict=True)
        self.odds = [(rank, chance) for rank, chance in odds if chance]
        likely = [(rank, chance) for rank, chance in self.odds if chance >= RARE]
        self.rough_odds = likely if len(likely) > 1 else [(likely[0][0], 1.0)]
        self.known: dict[tuple[Lanes, float], float] = {}
        self.exhausted = True
        """Whether every line so far has run to the end of the game."""

    def limit(self, budget: Budget) -> None:
        if budget.counted:
            self.allowance = budget.ms * WORK_PER_MS
        else:
            self.deadline = budget.deadline

    def expect(self, board: Lanes, depth: float, thorough: bool = False) -> float:
        """The value of a board that awaits its new tile, looking `depth` moves further."""
        if (value := self.known.get((board, depth))) is not None:
            return value
        if self.work > self.allowance or perf_counter() > self.deadline:
            raise _OutOfTime
        thorough = thorough or depth == inf or sum(board, ()).count(0) <= TIGHT
        beam = len(Direction) if depth == inf else BEAM
        value = 0.0
        for rank, chance in self.odds if thorough else self.rough_odds:
            cells, total = self.mover.replies(board, rank), 0.0
            self.work += (len(cells) + 2) * self.lanes
            for cell, replies in cells.items():
                if not replies:
                    total += self._lost(board, cell, rank)
                elif depth == 1:
                    total += max(replies)[0]
                    self.exhausted = False
                else:
                    replies.sort()
                    total += max([self.expect(after, depth - 1) for _, after in replies[-beam:]])
            value += chance * total / len(cells)
        if len(self.known) > MAX_KNOWN:
            self.known.clear()
        self.known[board, depth] = value
        return value

    def _lost(self, board: Lanes, cell: int, rank: int) -> float:
        at, cell = divmod(cell, len(board[0]))
        stuck = (*board[:at], with_rank(board[at], cell, rank), *board[at + 1 :])
        return self.mover.worth(stuck) - self.losing


def evaluate(board: Board, budget: Budget) -> dict[Direction, float]:
    slides = map(board.slide, Direction)
    moves = {slide.direction: lanes_of(slide.board) for slide in slides if slide.moved}
    if len(board.cells) <= SOLVED_CELLS and board.top_tile < MAX_SOLVED_TILE:
        solver = _solver(budget.variant)
        scored = solver.mover.worth(lanes_of(board))
        return {way: solver.expect(after, inf) - scored for way, after in moves.items()}
    mover = _mover(board.rows, board.cols)
    losing = judges.cost_of_losing(board.top_tile.bit_length() - 1)
    search = _Search(mover, budget.variant, losing)
    values = {way: mover.worth(after) for way, after in moves.items()}
    for depth in range(1, MAX_DEPTH if len(moves) > 1 else 0):
        if depth > 1 or len(board.cells) > QUICK_CELLS:
            search.limit(budget)
        search.exhausted = True
        deeper = {}
        try:
            for way in sorted(values, key=values.__getitem__, reverse=True):
                deeper[way] = search.expect(moves[way], depth, thorough=True)
        except _OutOfTime:
            return _merged(values, deeper)
        values = deeper
        if search.exhausted:
            break
    return values


def _merged(
    shallow: dict[Direction, float], deep: dict[Direction, float]
) -> dict[Direction, float]:
    """Use an unfinished round. A move that it did not reach stays as far behind the best."""
    drift = max(deep.values()) - max(shallow.values()) if deep else 0
    return {way: deep.get(way, value + drift) for way, value in shallow.items()}


@lru_cache(maxsize=1)
def _mover(rows: int, cols: int) -> Mover:
    return Mover(rows, cols, judges.tidiness)


@lru_cache(maxsize=1)
def _solver(variant: Variant) -> _Search:
    mover = Mover(variant.rows, variant.cols, partial(judges.points, variant.four_chance))
    return _Search(mover, variant, losing=0)
