"""The compiled search against the definition of expectimax, written with the host's board."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tui2048_ntuple.bitboard import DIRECTIONS, pack
from tui2048_ntuple.expectimax import Search, move_worth
from tui2048_ntuple.judge import Judge
from tui2048_ntuple.network import ENTRIES

from tui2048 import Board, Direction

FOUR_CHANCE = 0.4
"""Common enough that a 4 is searched as deeply as a 2."""
BLANK = Judge(False, np.zeros(ENTRIES, np.int16), np.zeros((0, 32), np.float32))
"""With no opinions and small tiles, every move is plausible and only points count."""


def expected_points(board: Board, move: Direction, depth: int) -> float:
    slide = board.slide(move)
    if not depth:
        return slide.points
    cells = slide.board.cells
    empty = [cell for cell, tile in enumerate(cells) if not tile]
    total = 0.0
    for cell in empty:
        for tile, chance in ((2, 1 - FOUR_CHANCE), (4, FOUR_CHANCE)):
            then = Board(4, 4, (*cells[:cell], tile, *cells[cell + 1 :]))
            replies = (expected_points(then, reply, depth - 1) for reply in then.legal_moves)
            total += chance * max(replies, default=0)
    return slide.points + total / len(empty)


@settings(max_examples=15)
@given(
    st.permutations([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6]), st.sampled_from([1, 4096])
)
def test_the_search_is_expectimax_whatever_the_memo_holds(ranks: list[int], rows: int) -> None:
    board = Board(4, 4, tuple((1 << rank) & ~1 for rank in ranks))
    search = Search(BLANK, FOUR_CHANCE, np.zeros((rows, 2), np.int64), np.array([10**9], np.int64))
    for depth in range(3):
        for move in board.legal_moves:
            worth = move_worth(search, pack(ranks), DIRECTIONS.index(move), depth)
            assert worth == pytest.approx(expected_points(board, move, depth), abs=1)
