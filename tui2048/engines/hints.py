"""Hints, one position at a time."""

from collections.abc import Iterator

from tui2048.core.board import Board, Direction
from tui2048.core.chance import new_tile
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.checked import Advice, CheckedEngine
from tui2048.engines.counsel import Counsel, counsel
from tui2048.engines.formation import leaves_corner
from tui2048.engines.worker import Cancelled, Worker

__all__ = ["HINT_MS", "Advice", "Adviser", "Counsel"]

HINT_MS = 30
"""The budget for one hint. With the worker's start, the first one comes within 150 ms."""

_NEARBY, _MOVES_APART, _NEARBY_MS = 8, 4, 0.3


class Adviser(Worker):
    """Each method waits for the engine, or raises `Problem`."""

    def ask(self, board: Board, variant: Variant, ms: float = HINT_MS) -> Advice:
        """The engine's own answer."""
        if board.stuck:
            raise Problem("no move is possible in this position")
        return self.run(variant, ms, board, CheckedEngine.advise, board)

    def hint(self, board: Board, variant: Variant, ms: float = HINT_MS) -> Counsel:
        """What to tell a player."""
        advice = self.ask(board, variant, ms)
        chances = self.run(variant, ms, board, CheckedEngine.chances, board)
        needs_units = len(advice.values) > 1 and not (chances or advice.exact)
        nearby = self._ask_nearby(board, variant) if needs_units else []
        return counsel(board, variant, advice, chances, nearby)

    def _ask_nearby(self, board: Board, variant: Variant) -> list[Advice]:
        boards = list(_onward(board, variant))[::_MOVES_APART]
        try:
            return self.run(variant, _NEARBY_MS, board, CheckedEngine.evaluate_if_quick, boards)
        except Cancelled:
            raise
        except Problem:
            return []  # The player asked about none of these, and the answer so far is sound.


def _onward(start: Board, variant: Variant) -> Iterator[Board]:
    """The positions of a short, plain game from `start`, which begins again if it is lost."""
    board = start
    for moves in range(_NEARBY * _MOVES_APART):
        slides = [slide for slide in map(board.slide, Direction) if slide.moved]
        after = min(slides, key=lambda slide: (leaves_corner(slide), -len(slide.merges))).board
        board = after.place(new_tile(after, variant, "nearby", moves))
        if board.stuck:
            board = start
        yield board
