import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.theme.checks import fitted
from tui2048 import Board, Direction, Theme
from tui2048.core.board import Motion, Tile
from tui2048.render.board import BoardPicture
from tui2048.render.canvas import Canvas
from tui2048.render.geometry import Size
from tui2048.render.glyphs import Charset
from tui2048.render.grid import fit_grid
from tui2048.render.look import Look
from tui2048.theme.files import built_in_theme
from tui2048.theme.palette import Depth

BOARD = Board.parse("2 2 4 8/0 4 16 2048/8 0 2 131072/4 4 0 16")
AWKWARD = [
    "🐉",
    "👨‍👩‍👧",
    "❤️",
    "👍🏽",
    "1️⃣",
    "🇯🇵",
    "龍龍龍",
    "é",
    "\u0301",
    "\u202e",
    "Ж",
    " ",
    "x" * 9,
]
labels = st.dictionaries(
    st.sampled_from([2, 4, 8, 16, 2048]),
    st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join),
)
sizes = st.builds(Size, st.integers(17, 130), st.integers(4, 60))


def painted(labels, size, charset=Charset.UNICODE, picture=None):
    look = Look(fitted(Theme("labelled", labels=labels), Depth.INDEXED), charset)
    return Canvas.of(picture or BoardPicture(BOARD), size, look)


def tiles(labels, size, charset=Charset.UNICODE):
    """The lines of text on the tile of each value."""
    size = (grid := fit_grid(4, 4, Size(*size))).size
    rows, found = painted(labels, size, charset).rows, {}
    for at, value in enumerate(BOARD.cells):
        area = grid.tile_at(*divmod(at, 4))
        lines = (row[area.x : area.right] for row in rows[(area.y + 1) // 2 : area.bottom // 2])
        found[value] = [text for line in lines if (text := "".join(c for c, _ in line).strip())]
    return found


@pytest.mark.parametrize(
    ("label", "size", "charset", "lines"),
    [
        ("🐣 chick", (38, 17), Charset.UNICODE, ["🐣", "chick", "4"]),
        ("🐣 chick", (38, 17), Charset.ASCII, ["chick", "4"]),
        ("🐣 chick", (38, 17), Charset.CONSOLE, ["chick", "4"]),
        ("★ 星", (38, 17), Charset.EAST_ASIAN, ["星", "4"]),
        ("🐣", (38, 17), Charset.ASCII, ["4"]),
        ("hippopotamus", (38, 17), Charset.UNICODE, ["hippop…", "4"]),
        ("[b]x[/]", (38, 17), Charset.UNICODE, ["[b]x[/]", "4"]),
        ("🧑‍🚀", (38, 17), Charset.UNICODE, ["🧑🚀", "4"]),
        ("🐣 chick", (29, 9), Charset.UNICODE, ["🐣 4"]),
        ("chick", (29, 9), Charset.UNICODE, ["chick"]),
        ("hippopotamus", (29, 9), Charset.UNICODE, ["4"]),
    ],
)
def test_what_a_tile_says(label, size, charset, lines):
    assert tiles({4: label}, size, charset)[4] == lines


@given(labels, sizes, st.sampled_from(Charset))
def test_no_two_values_read_alike(labels, size, charset):
    said = [
        tuple(lines) for value, lines in tiles(labels, size, charset).items() if value and lines
    ]
    assert len(set(said)) == len(said)


@given(labels, sizes, st.sampled_from(Direction), st.floats(0, 1))
def test_rows_keep_their_width_in_motion_however_a_terminal_measures(labels, size, side, progress):
    motion = Motion(slide := BOARD.slide(side), Tile(0, 0, 2))
    picture = BoardPicture(slide.board, hint=side, motion=motion, progress=progress)
    for row in painted(labels, size, picture=picture).rows:
        text = "".join(character for character, _ in row)
        assert cell_len(text) == sum(map(cell_len, text)) == size.width


def test_labels_are_inherited_and_outlast_a_terminal_with_few_colours():
    theme = Theme("mine", labels={2: "", 4: "hen"}).upon(built_in_theme("menagerie"))
    labels = fitted(theme, Depth.BASIC).labels
    assert (labels.get(2), labels[4], labels[8]) == (None, "hen", "🐸 frog")
