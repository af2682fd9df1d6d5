"""Large digits and capitals, built of quarter blocks. A pixel is half a cell each way."""

from functools import lru_cache
from typing import NamedTuple

from tui2048.render.canvas import Canvas, Ink
from tui2048.render.geometry import Area
from tui2048.render.glyphs import Charset
from tui2048.theme.colour import DEFAULT, Colour

_CHARACTERS = "0123456789AEGIMNORUVWY! "
# Columns and rows are in turn a stroke and the space between two. An `o` is a rounded corner, and
# an `n` has a notch on its outer side.
_SHAPES = (
    "o#o ##. ##o ##o #.# ### o## ### o#o o#o o#o ### o## # ####o ##o o#o ##o #.# #.# #.#.# #.# # .",
    "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.. #.. # #.#.# #.# #.# #.# #.# #.# #.#.# #.# # .",
    "#.# .#. o#o .#n ### ##o ##o ..# n#n o## ### ##. #.# # #.#.# #.# #.# ##. #.# #.# #.#.# o#o # .",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# #.. #.# # #.#.# #.# #.# #.# #.# #.# #.#.# .#. . .",
    "o#o ### ### ##o ..# ##o o#o ..# o#o ##o #.# ### o## # #.#.# #.# o#o #.# o#o .#. o###o .#. # .",
)
_FONT = dict(zip(_CHARACTERS, zip(*map(str.split, _SHAPES), strict=True), strict=True))

_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
"""By the pixels that are set: upper left 8, upper right 4, lower left 2 and lower right 1."""


class _Weight(NamedTuple):
    """Widths in pixels."""

    stroke: int
    counter: int
    spacing: int


_WEIGHTS = [
    _Weight(*widths)
    for widths in (
        *((6, 6, 4), (4, 6, 4), (4, 4, 2), (4, 2, 2), (3, 3, 2), (3, 2, 2), (2, 2, 2)),
        *((2, 2, 1), (2, 1, 1), (1, 2, 1), (1, 1, 1)),
    )
]
_ROWS = {
    15: (3, 3, 3, 3, 3),
    14: (2, 4, 2, 4, 2),
    12: (2, 3, 2, 3, 2),
    10: (2, 2, 2, 2, 2),
    8: (2, 1, 2, 1, 2),
    7: (1, 2, 1, 2, 1),
    6: (1, 1, 1, 2, 1),
    5: (1, 1, 1, 1, 1),
}
"""How each height is shared among the five rows of a shape."""


def letter(
    canvas: Canvas, area: Area, text: str, colour: Colour, background: Colour, tallest: int
) -> bool:
    """Draw `text` as large as fits in the middle of `area`, whose `y` and `height` are in pixels.

    Return False if it cannot be drawn large. `tallest` is the most pixels that it may be high.
    """
    look = canvas.look
    if not (look.has_blocks and look.has_colour and set(text) <= _FONT.keys()):
        return False
    # A height that leaves the same space above and below.
    height = next((h for h in _ROWS if h <= tallest and (area.height - h) % 2 == 0), 0)
    step = 1 if look.charset is Charset.UNICODE else 2
    pixels = _fitted(text, 2 * area.width, height, step) if height else None
    if pixels is None:
        return False
    top = area.y + (area.height - height) // 2
    blank = (0,) * (2 * area.width)
    rows = [*[blank] * (top % 2), *pixels, blank]
    for y, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=False), top // 2):
        for x in range(area.width):
            if (
                bits := 8 * upper[2 * x]
                + 4 * upper[2 * x + 1]
                + 2 * lower[2 * x]
                + lower[2 * x + 1]
            ):
                # Drawn as its negative, a cell needs no glyph at its top, where fonts leave a line.
                negative = bits >= 12 and DEFAULT not in (colour, background)
                canvas.rows[y][area.x + x] = (
                    (_QUARTERS[15 - bits], Ink(background, colour))
                    if negative
                    else (_QUARTERS[bits], Ink(colour, background))
                )
    return True


@lru_cache(maxsize=256)
def _fitted(text: str, width: int, height: int, step: int) -> list[tuple[int, ...]] | None:
    """The rows of pixels in the boldest weight that fits. Every edge is a multiple of `step`."""
    for weight in _WEIGHTS:
        glyph_width = 2 * weight.stroke + weight.counter
        if any(part % step for part in weight) or glyph_width > 1.3 * height + 1:
            continue
        rows = _set(text, weight, _ROWS[height], rounded=step == 1 and weight.stroke > 1)
        margins = 2 if min(weight[:2]) == 1 else max(3, width // 7)
        if (spare := width - len(rows[0])) >= margins:
            # On whole cells where it can be: many fonts leave lines between half blocks.
            left = spare // 2 if any(part % 2 for part in weight) else (spare + 1) // 4 * 2
            return [(0,) * left + row + (0,) * (spare - left) for row in rows]
    return None


def _set(
    text: str, weight: _Weight, heights: tuple[int, ...], *, rounded: bool
) -> list[tuple[int, ...]]:
    rows = []
    for row, height in enumerate(heights):
        for line in range(height):
            pixels: list[int] = []
            for character in text:
                shape, widths = _FONT[character], weight[:2]
                if character == "1":  # Its one stroke is in the middle.
                    widths = min(widths), weight.stroke
                for col, mark in enumerate(shape[row]):
                    block = [int(mark != ".")] * widths[col % 2]
                    opens_down = row < 4 and shape[row + 1][col] != "."
                    corner = mark == "o" and line == (0 if opens_down else height - 1)
                    if rounded and (corner or (mark == "n" and weight.counter > 1)):
                        block[-1 if col else 0] = 0
                    pixels += block
                pixels += [0] * weight.spacing
            rows.append(tuple(pixels[: -weight.spacing]))
    return rows
