import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import FIXTURES, boards
from tui2048 import Board, Direction, Tile
from tui2048.core.text import Problem

directions = st.sampled_from(Direction)


def from_grid(grid):
    grid = list(grid)
    return Board(len(grid), len(grid[0]), [value for row in grid for value in row])


def turned(board):
    """A quarter turn anticlockwise: up becomes left, left becomes down, and so on."""
    return from_grid(list(zip(*board.grid, strict=True))[::-1])


def test_agrees_with_the_original_game():
    with (FIXTURES / "original-moves.tsv").open() as file:
        moves = list(csv.DictReader(file, delimiter="\t"))
    assert len(moves) == 600
    for move in moves:
        board = Board.parse(move["board"])
        slide = board.slide(Direction(move["direction"]))
        found = (str(slide.board), slide.points, slide.moved, board.stuck)
        assert found == (move["after"], *(int(move[key]) for key in ("points", "moved", "stuck")))


@pytest.mark.parametrize(
    ("row", "direction", "after", "points"),
    [
        ("2 2 4 8", "left", "4 4 8 0", 4),
        ("0 4 4 4", "right", "0 0 4 8", 8),
        ("2 2 2 2", "right", "0 0 4 4", 8),
    ],
)
def test_a_tile_merges_once_and_nearest_the_wall_first(row, direction, after, points):
    board, expected = Board.parse(f"{row}/0 0 0 0"), Board.parse(f"{after}/0 0 0 0")
    order = list(Direction)
    for turns in range(4):
        slide = board.slide(order[(order.index(direction) + turns) % 4])
        assert (slide.board, slide.points) == (expected, points)
        board, expected = turned(board), turned(expected)


@given(boards(), directions)
def test_a_slide_conserves_the_sum_and_scores_its_merges(board, direction):
    slide = board.slide(direction)
    assert sum(slide.board.cells) == sum(board.cells)
    assert len(slide.board.empty_cells) - len(board.empty_cells) == len(slide.merges)
    assert slide.moved == (direction in board.legal_moves)


@given(boards())
def test_turning_or_mirroring_the_board_changes_nothing(board):
    def mirrored(board):
        return from_grid(row[::-1] for row in board.grid)

    assert turned(board).slide(Direction.LEFT).board == turned(board.slide(Direction.UP).board)
    assert mirrored(board).slide("left").board == mirrored(board.slide(Direction.RIGHT).board)


@given(boards(16), directions)
def test_paths_carry_every_tile_to_the_board_after(board, direction):
    slide = board.slide(direction)
    assert all(board[path.start] == path.value for path in slide.paths)
    assert len({path.start for path in slide.paths}) == sum(map(bool, board.cells))
    landed = [0] * len(board.cells)
    for path in slide.paths:
        landed[path.end[0] * board.cols + path.end[1]] += path.value
    assert tuple(landed) == slide.board.cells
    assert sum(path.value for path in slide.paths if path.merged) == slide.points


@given(boards(16))
def test_a_board_reads_back_from_its_text(board):
    assert Board.parse(str(board)) == board


@given(st.text(alphabet="0248 /\n-x٢", max_size=30) | st.text(max_size=30))
def test_any_text_is_a_board_or_a_one_line_problem(text):
    try:
        board = Board.parse(text)
    except Problem as problem:
        assert str(problem).isprintable()
    else:
        assert board.cells == tuple(map(int, text.replace("/", " ").split()))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("2 2", "two or more rows"),
        ("2 2/2", "row 2 has 1 cells"),
        ("2 3/0 0", "3 is not a tile"),
        ("2 1/0 0", "1 is not a tile"),
        ("2 -2/0 0", "'-2' in row 1"),
        ("0 0/" * 17, "not 17x2"),
        ("2 " + "2" * 5000 + "/0 0", "over 200 digits"),
    ],
    ids=range(7),
)
def test_a_bad_position_names_its_cause(position, cause):
    with pytest.raises(Problem, match=cause):
        Board.parse(position)


@pytest.mark.parametrize("tile", [Tile(0, 0, 2), Tile(0, 2, 2), Tile(1, 1, 3)])
def test_a_tile_goes_only_into_an_empty_cell(tile):
    with pytest.raises(Problem):
        Board.parse("2 0/0 0").place(tile)
