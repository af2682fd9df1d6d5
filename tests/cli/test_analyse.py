import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import lines
from tui2048 import Board
from tui2048.render.board import BoardPicture
from tui2048.render.geometry import Size
from tui2048.render.grid import fit_grid

PAIR = "2 2 0/0 0 0/0 0 0"


@pytest.fixture
def ends_at(cli):
    def run(*commands, start=(PAIR,)):
        return cli("analyse", *start, input=lines([*commands, "position"])).stdout.splitlines()[-1]

    return run


def test_a_game_played_elsewhere_is_followed_and_nothing_is_stored(cli, home):
    commands = ["left", "tile 1 1", "TILE 3, 3, 4", "d", "tile 2 1", "undo", "tile 2 2", "q", "up"]
    said = cli("analyse", PAIR, input=lines(commands)).stdout
    assert "lands on another tile" in said
    assert said.count("Hint: ") == 4
    assert said.splitlines()[-5:-1] == [
        "   .    .    4",
        "   .    2    .",
        "   .    .    4",
        "Score 4.",
    ]
    assert list(home.iterdir()) == []
    assert cli("analyse", said, input="position\n").stdout.endswith("0 0 4/0 2 0/0 0 4\n")


def test_chance_places_the_tile_when_asked_or_when_the_next_move_comes(ends_at):
    assert sum(Board.parse(ends_at("left", "chance")).cells) in (6, 8)
    assert sum(Board.parse(ends_at("left", "down", "chance")).cells) in (8, 10, 12)


def test_positions_are_set_up_by_command_or_pasted(ends_at):
    assert ends_at("size 2x3", "set 2 3 64", "set 1 1 0") == "0 2 0/0 0 64"
    assert ends_at("clear", "undo") == PAIR
    assert ends_at("2 4 0\r", "0 0 8\r", start=()) == "2 4 0/0 0 8"
    assert ends_at("size 2x3", "position 120003") == "2 4 0/0 0 8"


def test_a_wrong_line_names_its_cause_and_changes_nothing(cli):
    wrong = {
        "up": "Nothing can move up.",
        "tile 1 3": "No move is waiting for its tile.",
        "tile one": "Expected: tile ROW COLUMN [4].",
        "set 0 1 2": "Row 0, column 1 is off the 3x3 board.",
        "set 1 1 3": "3 is not a tile",
        "size 99x2": "2 to 16 rows and columns",
        "size huge": "Unknown variant 'huge'",
        "undo": "There is nothing to undo.",
        "lefft": "Type help for the commands.",
    }
    said = cli("analyse", PAIR, input=lines([*wrong, "position"])).stdout.splitlines()
    for line, cause in zip(said[-len(wrong) - 1 :], [*wrong.values(), PAIR], strict=True):
        assert cause in line


def test_a_wrong_position_or_option_is_refused(cli):
    assert "3 is not a tile" in cli("analyse", "2 3/0 0", status=1).stderr
    assert "played on 5x5" in cli("analyse", PAIR, "--variant", "5x5", status=1).stderr
    assert "played on 5x5" in cli("analyse", "0 0/0 0", "--variant", "5x5", status=1).stderr
    assert "unknown engine" in cli("analyse", "--engine", "none", status=1).stderr


@given(st.integers(2, 8), st.integers(2, 8), st.integers(40, 130), st.integers(9, 50))
def test_a_click_anywhere_on_a_tile_finds_its_cell(rows, cols, width, height):
    size = Size(width, height)
    grid, picture = fit_grid(rows, cols, size), BoardPicture(Board.empty(rows, cols))
    left, top = (width - grid.size.width) // 2, (height - grid.size.height) // 2
    for cell in picture.board.empty_cells:
        tile = grid.tile_at(*cell)
        for x, y in ((tile.x, tile.y + 1), (tile.right - 1, tile.bottom - 2)):
            assert picture.cell_at(left + x, top + y // 2, size) == cell
