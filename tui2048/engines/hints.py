"""Hints, one position at a time."""

from tui2048.core.board import Board
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.checked import Advice, CheckedEngine
from tui2048.engines.worker import Worker

__all__ = ["HINT_MS", "Advice", "Adviser"]

HINT_MS = 30
"""The budget for one hint. With the worker's start, the first one comes within 150 ms."""


class Adviser(Worker):
    def ask(self, board: Board, variant: Variant, ms: float = HINT_MS) -> Advice:
        """Wait for the engine's advice, or raise `Problem`."""
        if board.stuck:
            raise Problem("no move is possible in this position")
        return self.run(variant, ms, board, CheckedEngine.advise, board)
