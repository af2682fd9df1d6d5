import subprocess
import sys
from itertools import permutations, product
from math import inf, isfinite

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support import boards
from tui2048 import Board, Budget, Tile, Variant
from tui2048_hints import corner, expectimax, judges, tui2048_hint_engines
from tui2048_hints.lanes import Mover, lanes_of

ENGINES = pytest.mark.parametrize("engine", tui2048_hint_engines(), ids=lambda engine: engine.name)


def budget(board, ms=0, **rules):
    return Budget(ms, Variant("test", board.rows, board.cols, **rules))


def best(values):
    return max(values, key=values.get)


@given(boards(), st.sampled_from([1, 2]))
def test_the_fast_board_plays_by_the_rules(board, rank):
    mover = Mover(board.rows, board.cols, judges.tidiness)
    expected = {}
    for row, col in board.empty_cells:
        placed = board.place(Tile(row, col, 1 << rank))
        expected[row * board.cols + col] = replies = []
        for direction in placed.legal_moves:
            after = lanes_of(placed.slide(direction).board)
            turned = tuple(zip(*after, strict=True)) if direction in ("up", "down") else after
            replies.append((mover.worth(after), turned))  # The weights are exact in binary.
    found = mover.replies(lanes_of(board), rank)
    assert {cell: sorted(found[cell]) for cell in found} == {
        cell: sorted(replies) for cell, replies in expected.items()
    }


@ENGINES
@given(board=boards(), four_chance=st.sampled_from([0, 0.1, 0.5, 1]))
def test_every_legal_move_gets_a_value(engine, board, four_chance):
    values = engine.evaluate(board, budget(board, 1, four_chance=four_chance))
    assert set(values) == set(board.legal_moves) and all(map(isfinite, values.values()))


@ENGINES
@pytest.mark.parametrize("side", [2, 4, 16])
def test_the_highest_tiles_on_the_smallest_and_largest_boards(engine, side):
    board = Board(side, side, [1 << (660 - at) if at else 0 for at in range(side * side)])
    values = engine.evaluate(board, budget(board, 5))
    assert set(values) == {"up", "left"} and all(map(isfinite, values.values()))


def test_the_search_gives_the_exact_value_of_2x2():
    empty, odds, mean = Board.parse("0 0/0 0"), {2: 0.9, 4: 0.1}, 0
    for cells, tiles in product(permutations(empty.empty_cells, 2), product(odds, repeat=2)):
        board = empty.place(Tile(*cells[0], tiles[0])).place(Tile(*cells[1], tiles[1]))
        chance = odds[tiles[0]] * odds[tiles[1]] / 12
        mean += chance * max(expectimax.evaluate(board, budget(board)).values())
    assert mean == pytest.approx(66.964149, abs=1e-6)


@pytest.mark.parametrize(("four_chance", "points"), [(0, 0), (1, 8), (0.25, 2)])
def test_the_search_uses_the_variants_odds(four_chance, points):
    """After down, only a 4 can merge, and the game ends there whatever comes next."""
    board = Board.parse("4 64/0 256")
    values = expectimax.evaluate(board, budget(board, four_chance=four_chance))
    assert values["down"] == pytest.approx(points)


def test_the_search_stops_when_every_line_has_ended():
    board = Board.parse("0 64 128/256 512 1024")
    assert set(expectimax.evaluate(board, budget(board, inf))) == {"up", "left"}


def test_the_search_avoids_a_move_that_loses_at_once():
    board = Board.parse("1024 512 256 128/8 16 32 64/128 64 16 8/0 128 32 16")
    assert best(expectimax.evaluate(board, budget(board))) == "left"


def test_corner_keeps_the_top_tile_in_its_corner_and_says_so():
    board = Board.parse("8 0 0 0/0 0 0 0/0 0 0 0/2 0 0 0")
    move = best(corner.evaluate(board, budget(board)))
    assert corner.in_corner(board.slide(move).board)
    assert corner.explain(Board.parse("2 4/0 0"), "down") == "It is the only move"


@given(boards())
def test_corners_reason_fits_a_narrow_screen(board):
    assume(board.legal_moves)
    assert 0 < len(corner.explain(board, best(corner.evaluate(board, budget(board))))) <= 38


def test_loading_the_plugin_does_not_import_the_search():
    check = "import sys, tui2048_hints; assert 'tui2048_hints.lanes' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
