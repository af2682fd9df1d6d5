"""Colours: reading them, and measuring how far apart they look.

A colour is a string that Rich understands: `#rrggbb`, `color(N)` for an entry of the terminal's
palette, or `default`.
"""

import re
from functools import cache
from math import cbrt, dist

from tui2048.core.text import Problem, quote

Colour = str
Rgb = tuple[int, int, int]

DEFAULT = "default"
INVERSE = "color(7)"
"""The only other background under NO_COLOR, where it is drawn as reverse video."""

ANSI_NAMES = [
    f"ansi_{brightness}{hue}"
    for brightness in ("", "bright_")
    for hue in ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
]
_ANSI = {name.replace("_", ""): index for index, name in enumerate(ANSI_NAMES)}
# The first 16 entries differ between terminals. These are xterm's.
_XTERM_16 = (
    *("#000000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5"),
    *("#7f7f7f", "#ff0000", "#00ff00", "#ffff00", "#5c5cff", "#ff00ff", "#00ffff", "#ffffff"),
)
_CUBE = (0, 95, 135, 175, 215, 255)


def indexed(index: int) -> Colour:
    return f"color({index})"


def parse_colour(value: object) -> Colour:
    """Read `#abc`, `#aabbcc`, a CSS name, `ansi_red` and the like, or `default`."""
    word = re.sub(r"[\s_-]", "", value.lower()) if isinstance(value, str) else ""
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))
    if word in _ANSI:
        return indexed(_ANSI[word])
    if word == DEFAULT:
        return DEFAULT
    import webcolors  # Late, since few themes use names.

    try:
        return str(webcolors.name_to_hex(word))
    except ValueError:
        raise Problem(
            f'expected a colour such as "#f80", "#ff8800", "orange" or "ansi_red", '
            f"got {quote(value)}"
        ) from None


def rgb(colour: Colour) -> Rgb:
    """What a colour looks like. The default background is taken to be black."""
    if colour.startswith("#"):
        red, green, blue = bytes.fromhex(colour[1:])
        return red, green, blue
    index = 0 if colour == DEFAULT else int(colour[6:-1])
    if index < 16:
        return rgb(_XTERM_16[index])
    if index < 232:
        index -= 16
        return _CUBE[index // 36], _CUBE[index // 6 % 6], _CUBE[index % 6]
    grey = 8 + 10 * (index - 232)
    return grey, grey, grey


def hex_of(colour: Colour) -> Colour:
    return "#" + bytes(rgb(colour)).hex()


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, with a `share` of `other` in it."""
    pairs = zip(rgb(one), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@cache
def _to_linear(channel: int) -> float:
    value = channel / 255
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def linear_rgb(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = map(_to_linear, rgb(colour))
    return red, green, blue


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted(
        0.2126 * red + 0.7152 * green + 0.0722 * blue
        for red, green, blue in (linear_rgb(one), linear_rgb(other))
    )
    return (lighter + 0.05) / (darker + 0.05)


@cache
def oklab(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = linear_rgb(colour)
    long = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def distance(one: Colour, other: Colour) -> float:
    """Distance in Oklab, where 0.02 is about the least that shows and black to white is 1."""
    return dist(oklab(one), oklab(other))


@cache
def nearest(colour: Colour, colours: int) -> int:
    """The entry that looks most like `colour`, in the palette of a terminal with so many."""
    if not colour.startswith("#") and (index := int(colour[6:-1])) < colours:
        return index
    entries = range(16) if colours == 16 else range(16, 256)
    return min(entries, key=lambda index: distance(colour, indexed(index)))
