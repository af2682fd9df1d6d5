import pytest

from tui2048 import Board
from tui2048.render.board import BoardPicture
from tui2048.render.canvas import Canvas, split_cells
from tui2048.render.geometry import Size
from tui2048.render.glyphs import Charset
from tui2048.render.grid import fit_grid
from tui2048.render.look import Look
from tui2048.theme.files import built_in_theme

QUARTERS = {
    " ": "", "▘": "a", "▝": "b", "▖": "c", "▗": "d", "▀": "ab", "▄": "cd", "▌": "ac", "▐": "bd",
    "▚": "ad", "▞": "bc", "▛": "abc", "▜": "abd", "▙": "acd", "▟": "bcd", "█": "abcd",
}  # fmt: skip


def ink_of(value, size, charset=Charset.UNICODE):
    """Where the top left tile's number is, in half cells from the tile's corner."""
    look = Look.of(built_in_theme("classic"))._replace(charset=charset)
    grid = fit_grid(4, 4, size)
    canvas = Canvas.of(BoardPicture(Board(4, 4, (value, *[0] * 15))), grid.size, look)
    tile, colour = grid.tile_at(0, 0), look.palette.tile(value)[1]
    pixels = set()
    for y in range(tile.y, tile.bottom):
        for x in range(2 * tile.x, 2 * tile.right):
            character, ink = canvas.rows[y // 2][x // 2]
            in_glyph = "abcd"[2 * (y % 2) + x % 2] in QUARTERS[character]
            if colour == (ink.colour if in_glyph else ink.background):
                pixels.add((x - 2 * tile.x, y - tile.y))
    return pixels, tile, {cell[0] for row in canvas.rows for cell in row}


@pytest.mark.parametrize("size", [Size(60, 21), Size(60, 25), Size(90, 37), Size(140, 57)], ids=str)
def test_numbers_are_centred_and_all_of_one_height(size):
    heights = set()
    for value in (2, 64, 512, 2048, 16384):
        pixels, tile, _ = ink_of(value, size)
        xs, ys = zip(*pixels, strict=True)
        assert abs(min(xs) - (2 * tile.width - 1 - max(xs))) <= 2
        assert min(ys) == tile.height - 1 - max(ys)
        heights.add(max(ys) + 1 - min(ys))
    (height,) = heights
    assert height >= 0.45 * tile.height


def test_the_linux_console_gets_only_the_blocks_that_its_font_has():
    pixels, _, characters = ink_of(2048, Size(140, 57), Charset.CONSOLE)
    assert pixels
    assert characters <= set(" ▀▄█")


def test_a_letter_keeps_its_marks_and_a_wide_one_takes_two_cells():
    assert split_cells("ké日हिं") == ["k", "é", "日", "", "हिं"]
