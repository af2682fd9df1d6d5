"""The beginner's tips as an engine. It scores the board after each move, and looks no further."""

from itertools import pairwise

from tui2048 import Board, Budget, Direction


def in_corner(board: Board) -> float:
    top, bottom = board.grid[0], board.grid[-1]
    return board.top_tile in (top[0], top[-1], bottom[0], bottom[-1])


def in_order(board: Board) -> float:
    """Take points off for each row or column that both rises and falls."""
    disorder = 0
    for line in _lines(board):
        steps = [b.bit_length() ** 2 - a.bit_length() ** 2 for a, b in pairwise(line)]
        disorder += min(sum(s for s in steps if s > 0), sum(-s for s in steps if s < 0))
    return -disorder


def room(board: Board) -> float:
    return board.cells.count(0)


def pairs(board: Board) -> float:
    return sum(a == b for line in _lines(board) for a, b in pairwise(filter(None, line)))


TIPS = [
    (in_corner, 20, "Keep the biggest tile in a corner"),
    (in_order, 1, "Keep the tiles in order of size"),
    (room, 12, "Merge tiles to make room"),
    (pairs, 8, "Line up equal tiles for a merge"),
]


def evaluate(board: Board, budget: Budget) -> dict[Direction, float]:
    return {direction: sum(_marks(board, direction)) for direction in board.legal_moves}


def explain(board: Board, best: Direction) -> str:
    """Name the tip on which `best` gains most over the next best move."""
    others = [_marks(board, direction) for direction in board.legal_moves if direction != best]
    if not others:
        return "It is the only move"
    gains = [a - b for a, b in zip(_marks(board, best), max(others, key=sum), strict=True)]
    if max(gains) <= 0:
        return "No other move is better"
    return TIPS[gains.index(max(gains))][2]


def _marks(board: Board, direction: Direction) -> list[float]:
    after = board.slide(direction).board
    return [weight * tip(after) for tip, weight, _ in TIPS]


def _lines(board: Board) -> list[tuple[int, ...]]:
    return [*board.grid, *zip(*board.grid, strict=True)]
