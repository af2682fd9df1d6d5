"""Numbers at the size that their space allows."""

from functools import lru_cache

from textual.geometry import Region

from tui2048.render.canvas import Canvas, Span
from tui2048.theme.colour import Colour

_FONT = (
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### ### ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
    "### ### ### ### ..# ### ### ..# ### ###",
)
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_LARGE_FROM = 14
"""The narrowest tile with large digits. On a narrower one 2 would be large and 2048 small."""


def abbreviate(value: int, width: int) -> str:
    """A tile's number in `width` columns: in full if it fits, else as 16k, 2M or 2^70."""
    spellings = [str(value)]
    spellings += [f"{value >> 10 * n}{unit}" for n, unit in enumerate("kMGT", 1) if value >> 10 * n]
    power = value.bit_length() - 1
    spellings += [f"2^{power}", f"^{power}"]
    return next((text for text in spellings if len(text) <= width), spellings[-1])


def compact(number: int, width: int) -> str:
    """A whole number in full if it fits in `width` columns, and else as a power of ten."""
    digits = str(number)
    return digits if len(digits) <= width else f"{digits[0]}.{digits[1]}e{len(digits) - 1}"


def draw_number(canvas: Canvas, area: Region, value: int, colour: Colour) -> None:
    text = abbreviate(value, area.width)
    lines = [text]
    if area.width >= _LARGE_FROM and canvas.look.has_blocks and text.isdigit():
        lines = _large(text, area.width - 2, area.height - 2) or lines
    top = area.y + (area.height - len(lines)) // 2
    for y, line in enumerate(lines, top):
        canvas.centre(Region(area.x, y, area.width, 1), Span(line, colour, bold=len(lines) == 1))


def block_digits(text: str, scale: int = 1) -> list[str]:
    """Digits built of half blocks, each `3 * scale` columns wide with `scale` between them."""
    pixels = []
    for row in _FONT:
        glyphs = row.split()
        line = ".".join(glyphs[int(digit)] for digit in text)
        pixels += ["".join(pixel * scale for pixel in line)] * scale
    if len(pixels) % 2:
        pixels.insert(0, "." * len(pixels[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]


@lru_cache(maxsize=256)
def _large(text: str, width: int, height: int) -> list[str] | None:
    from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

    drawn = [
        "".join(DIGITS3X3_BOLD[3 * DIGITS.index(digit) + row].ljust(3) for digit in text)
        for row in range(3)
    ]
    # A size is used only where the numbers that matter most fit it too: 64 or 2048.
    blocks = [block_digits(text, scale) for scale, least in ((2, 17), (1, 15)) if width >= least]
    fitting = (
        lines for lines in (*blocks, drawn) if len(lines[0]) <= width and len(lines) <= height
    )
    return next(fitting, None)
