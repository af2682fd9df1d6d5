"""Designing a theme from a base16 or base24 palette, for true colour and for 256 colours.

Schemes agree on base00 (the background), base05 (the text) and the hues from base08 on. Their
other greys are anything from invisible to garish, so surfaces are mixed from the first two.
"""

from collections.abc import Callable, Iterable, Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from math import hypot

from tui2048.theme.colour import Colour, contrast, distance, indexed, mix, oklab, rgb
from tui2048.theme.palette import APART, READABLE

Pair = tuple[Colour, int]
"""A colour, and its stand-in among the 256."""

_BLACK, _WHITE = "#000000", "#ffffff"
_ALL = range(16, 256)
_DARKEST = 0.16
"""Below this, steps of lightness are too small for a screen to show."""
_GREYS = (*range(232, 256), 16, 231)

# How far each surface's lightness is from the page's: on a dark page, and on a light one.
_SURFACES = {
    "board": (0.07, 0.2),
    "empty": (0.125, 0.13),
    "panel": (0.07, 0.055),
    "button": (0.16, 0.14),
    "hover": (0.25, 0.23),
}
_BESIDE = {"empty": ["board"], "button": ["panel"], "hover": ["button", "panel"]}
_RED, _ORANGE, _YELLOW, _GREEN, _CYAN, _BLUE, _PURPLE = (f"base0{digit}" for digit in "89ABCDE")
_BRIGHT = {
    _RED: "base12",
    _GREEN: "base14",
    _CYAN: "base15",
    _BLUE: "base16",
    _PURPLE: "base17",
}
"""What base24 adds."""


def design(scheme: Mapping[str, Colour]) -> tuple[dict[str, Pair], dict[str, Pair]]:
    """The `[colors]` and the `[tiles]` of a theme."""
    page = scheme["base00"]
    dark = contrast(page, _WHITE) > contrast(page, _BLACK)
    stark = _WHITE if dark else _BLACK
    text = _towards(scheme["base05"], stark, lambda ink: contrast(ink, page) >= 8)

    # The 256 have no dark or pale tints, so a page is grey unless one of them is very like it.
    paper = min(_ALL, key=lambda i: distance(page, indexed(i)) * (1 if i in _GREYS else 1.6))
    roles = {"page": (page, paper)}
    for role, steps in _SURFACES.items():
        step = steps[not dark]
        wanted = max(_lightness(indexed(paper)), _DARKEST) + (step if dark else -step)
        taken = [indexed(roles[other][1]) for other in ("page", *_BESIDE.get(role, ()))]
        greys = sorted(_GREYS, key=lambda i: abs(_lightness(indexed(i)) - wanted))
        grey = next(i for i in greys if _gap(indexed(i), taken) >= APART)
        roles[role] = _stepped(page, text, step), grey

    def readable(colour: Colour, *, plain: bool = False) -> Pair:
        ink = _towards(colour, stark, lambda ink: contrast(ink, page) >= READABLE)
        likest = _likest(ink, grey_up_to=0.07 if plain else 0.025)
        able = (i for i in likest if contrast(indexed(i), indexed(paper)) >= READABLE)
        return ink, next(able)

    roles["text"] = readable(text, plain=True)
    roles["muted"] = readable(mix(text, page, 0.22), plain=True)
    roles["good"], roles["bad"] = readable(scheme[_GREEN]), readable(scheme[_RED])
    surfaces = [roles[role] for role in ("page", *_SURFACES)]
    # A light scheme's yellow is made to be read on white, so it is nearly brown.
    gold = scheme[_YELLOW] if dark else _toned(scheme[_YELLOW], 0.6)
    roles["accent"] = _distinct(gold, [(surfaces, 0.1)])
    return roles, _tiles(scheme, roles, dark)


def _tiles(scheme: Mapping[str, Colour], roles: dict[str, Pair], dark: bool) -> dict[str, Pair]:
    """A quiet 2 and 4, a lap of the hues, gold for 2048, and the hues again in other tones."""
    page, text = roles["page"][0], roles["text"][0]
    other_tone = 0.48 if dark else 0.72

    def again(hue: str, lightness: float = other_tone) -> Colour:
        return _toned(scheme.get(_BRIGHT.get(hue, hue), scheme[hue]), lightness)

    wanted = [
        _stepped(page, text, 0.28) if dark else mix(page, _WHITE, 0.6),
        again(_BLUE, 0.84 if dark else 0.74),
    ]
    wanted += [scheme[hue] for hue in (_BLUE, _CYAN, _GREEN, _ORANGE, _RED, _PURPLE)]
    wanted += [again(_PURPLE), again(_BLUE, 0.42 if dark else 0.32), roles["accent"][0]]
    wanted += [again(hue) for hue in (_RED, _ORANGE, _GREEN, _CYAN)]
    wanted += [again(hue, 0.84 if dark else 0.22) for hue in (_PURPLE, _RED, _GREEN, _CYAN)]
    ground = [roles["board"], roles["empty"]]
    tiles: list[Pair] = []
    for colour in wanted:
        rules = [(ground, 0.09), (tiles[-3:], 0.075), (tiles, 0.045)]
        tiles.append(_distinct(colour, rules))
    keys = [*(str(2 << power) for power in range(len(tiles) - 1)), "higher"]
    return dict(zip(keys, tiles, strict=True))


def _distinct(colour: Colour, rules: list[tuple[list[Pair], float]]) -> Pair:
    """The likest colour that keeps each rule's distance from that rule's colours."""

    def first_clear(choices: Iterable[Colour], of: Callable[[Pair], Colour]) -> Colour:
        """Failing that, the one that comes closest."""
        others = [([of(pair) for pair in pairs], least) for pairs, least in rules]
        return max(choices, key=lambda c: min(1, *(_gap(c, o) / least for o, least in others)))

    tones = [_toned(colour, lightness / 40) for lightness in range(41)]
    tones.sort(key=lambda tone: distance(tone, colour))
    true = first_clear([colour, *tones], lambda pair: pair[0])
    likest = {indexed(index): index for index in _likest(true)[:48]}
    return true, likest[first_clear(likest, lambda pair: indexed(pair[1]))]


def _likest(colour: Colour, grey_up_to: float = 0.025) -> list[int]:
    """The 256 colours. A change of hue counts for more than one of lightness or strength.

    Greys come first for a colour whose strength is at most `grey_up_to`, and else last.
    """
    lightness, a, b = oklab(colour)
    is_grey = hypot(a, b) <= grey_up_to

    def unlikeness(index: int) -> float:
        other_lightness, other_a, other_b = oklab(indexed(index))
        strength = hypot(a, b) - hypot(other_a, other_b)
        hue_squared = (a - other_a) ** 2 + (b - other_b) ** 2 - strength**2
        return (lightness - other_lightness) ** 2 + 2 * strength**2 + 5 * hue_squared

    return sorted(_ALL, key=lambda index: ((index in _GREYS) != is_grey, unlikeness(index)))


def _toned(colour: Colour, lightness: float) -> Colour:
    """The same hue at another HSL lightness. Mixing in black or white would turn it grey."""
    hue, _, saturation = rgb_to_hls(*(channel / 255 for channel in rgb(colour)))
    saturation = min(1.5 * saturation, 0.75 if lightness > 0.5 else 0.42)
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation)).hex()


def _towards(colour: Colour, end: Colour, enough: Callable[[Colour], bool]) -> Colour:
    """`colour`, with as little of `end` in it as is `enough`."""
    return next(filter(enough, (mix(colour, end, share / 100) for share in range(100))), end)


def _stepped(page: Colour, text: Colour, step: float) -> Colour:
    start = max(_lightness(page), _DARKEST)
    sign = 1 if _lightness(text) > start else -1
    return _towards(page, text, lambda colour: sign * (_lightness(colour) - start) >= step)


def _lightness(colour: Colour) -> float:
    return oklab(colour)[0]


def _gap(colour: Colour, others: list[Colour]) -> float:
    return min((distance(colour, other) for other in others), default=1)
