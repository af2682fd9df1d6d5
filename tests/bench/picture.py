"""Draw what a pty shows as a PNG. Needs Pillow, and the DejaVu Sans Mono font."""

from PIL import Image, ImageDraw, ImageFont
from pyte.graphics import FG_BG_256

_WIDTH, _HEIGHT = 10, 20
_NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_NAMED = dict(zip([*_NAMES, *(f"bright{name}" for name in _NAMES)], FG_BG_256, strict=False))
_NAMED["bfightmagenta"] = _NAMED["brightmagenta"]  # As pyte spells it.
# Terminals draw blocks to fill the cell, which the font's glyphs do not.
_BLOCKS = {bar: [(0, 1 - eighths / 8, 1, 1)] for eighths, bar in enumerate("▁▂▃▄▅▆▇█", 1)}
_QUARTERS = ((0.5, 0.5, 1, 1), (0, 0.5, 0.5, 1), (0.5, 0, 1, 0.5), (0, 0, 0.5, 0.5))
_BLOCKS |= {
    glyph: [part for bit, part in enumerate(_QUARTERS) if bits >> bit & 1]
    for bits, glyph in enumerate(" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█")
}


def picture(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * _WIDTH, screen.lines * _HEIGHT))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, "d0d0d0"), _colour(cell.bg, "101010")
            if cell.reverse:
                ink, paper = paper, ink
            left, top, right = x * _WIDTH, y * _HEIGHT, (x + 1) * _WIDTH - 1
            draw.rectangle((left, top, right, top + _HEIGHT - 1), paper)
            if cell.data in _BLOCKS:
                for x0, y0, x1, y1 in _BLOCKS[cell.data]:
                    corner = left + x0 * _WIDTH, top + round(y0 * _HEIGHT)
                    draw.rectangle((*corner, left + x1 * _WIDTH - 1, top + y1 * _HEIGHT - 1), ink)
            elif cell.data.strip():
                draw.text((left, top), cell.data, ink, fonts[cell.bold])
    return image


def _colour(name, default):
    return "#" + (default if name == "default" else _NAMED.get(name, name))
