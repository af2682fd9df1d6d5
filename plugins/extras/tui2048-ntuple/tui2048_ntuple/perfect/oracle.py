"""Answering for a position. One that is in the table needs neither NumPy nor Numba."""

from pathlib import Path
from typing import NamedTuple

from tui2048 import Board, Budget, Chances, Direction, Exact
from tui2048_ntuple.perfect.rules import Rules, key_of, layer_of, rank_of
from tui2048_ntuple.perfect.table import TableFile, Worth

PLAYER = "perfect play"

_BOARDS_PER_MS = 1000
_LEAST_BOARDS, _LEAST_COUNTED_BOARDS, _MOST_BOARDS = 400_000, 30_000, 10_000_000
"""For a position outside the table. A review may ask about hundreds of those."""

_LARGEST_SUM = 1 << 15
"""Up to this, no tile can outgrow the four bits of its cell."""
_SHRUNK_TOP = 1 << 11


class Answer(NamedTuple):
    moves: dict[Direction, Worth]
    target: int
    exact: bool


class Oracle:
    def __init__(self) -> None:
        self._last: tuple[Board, int, Answer] | None = None
        """A hint asks three times about one position, which may have needed a solve."""

    def open(self, rules: Rules, path: Path) -> None:
        self._rules, self._table, self._last = rules, TableFile(rules, path), None

    def evaluate(self, board: Board, budget: Budget) -> dict[Direction, float] | Direction:
        answer = self._recall_or_solve(board, budget)
        points = {move: worth.points for move, worth in answer.moves.items()}
        if answer.exact:
            return Exact(points)
        # An estimate's numbers can fall far short. They serve a review, but no hint shows them.
        return points if budget.counted else max(points, key=points.__getitem__)

    def chances(self, board: Board, budget: Budget) -> Chances | None:
        answer = self._recall_or_solve(board, budget)
        moves = {move: min(worth.chance, 1) for move, worth in answer.moves.items()}
        return Chances(answer.target, moves, PLAYER) if answer.exact else None

    @property
    def caveat(self) -> str:
        """What must be said of the latest answer, if anything."""
        estimated = self._last and not self._last[2].exact
        return "An estimate, as this position is far outside the table" if estimated else ""

    def _recall_or_solve(self, board: Board, budget: Budget) -> Answer:
        least = _LEAST_COUNTED_BOARDS if budget.counted else _LEAST_BOARDS
        most = int(min(max(budget.ms * _BOARDS_PER_MS, least), _MOST_BOARDS))
        if self._last is None or self._last[:2] != (board, most):
            self._last = board, most, self._solve(board, most)
        return self._last[2]

    def _solve(self, board: Board, most: int) -> Answer:
        if sum(board.cells) > _LARGEST_SUM:
            return self._solve(_shrunk(board), most)._replace(exact=False)
        rules, number = self._rules, layer_of(board)
        table, target = self._table, rules.target_rank(rank_of(board.top_tile))
        slides = {move: board.slide(move) for move in board.legal_moves}
        keys = {
            move: key_of(slide.board) for move, slide in slides.items() if not rules.wins(slide)
        }
        onward = {key: worth for key in keys.values() if (worth := table.find(number, key))}
        exact = True
        if lacking := [key for key in keys.values() if key not in onward]:
            from tui2048_ntuple.perfect.beyond import solve_beyond

            found, exact = solve_beyond(rules, table, number, lacking, target, most)
            onward |= found
        moves = {}
        for move, slide in slides.items():
            points, chance = onward[keys[move]] if move in keys else (0, 0)
            made = slide.board.top_tile >= 1 << target
            moves[move] = Worth(slide.points + points, 1 if made else chance)
        return Answer(moves, 1 << target, exact)


def _shrunk(board: Board) -> Board:
    """The same moves with smaller tiles, in the same order of size."""
    smaller, limit = {0: 0}, _SHRUNK_TOP
    for tile in sorted(set(board.cells) - {0}, reverse=True):
        smaller[tile] = min(tile, limit)
        limit = smaller[tile] // 2
    return Board(board.rows, board.cols, tuple(smaller[tile] for tile in board.cells))
