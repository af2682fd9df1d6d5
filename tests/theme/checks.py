"""What must hold of any theme once it is fitted to a terminal."""

from itertools import pairwise

from tui2048.theme.colour import DEFAULT, contrast, distance
from tui2048.theme.files import built_in_theme
from tui2048.theme.palette import APART, Depth, Palette

VALUES = [1 << power for power in range(1, 24)]
COLOURFUL = (Depth.INDEXED, Depth.TRUE)


def fitted(theme, depth):
    return Palette(theme.upon(built_in_theme("classic")), depth)


def check_apart(palette, see=lambda colour: colour, least=APART):
    tiles = [see(palette.tile(value)[0]) for value in VALUES]
    board, empty = see(palette.board), see(palette.empty)
    pairs = [(board, empty), *pairwise(tiles), *((t, c) for t in tiles for c in (board, empty))]
    assert [pair for pair in pairs if distance(*pair) < least] == []


def check_readable(palette):
    pairs = [palette.tile(value) for value in VALUES]
    fills = palette.panel, palette.button, palette.hover, palette.accent
    pairs += [(fill, palette.on(fill)) for fill in fills]
    if palette.page != DEFAULT:
        pairs += [(palette.page, getattr(palette, ink)) for ink in ("text", "muted", "good", "bad")]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
