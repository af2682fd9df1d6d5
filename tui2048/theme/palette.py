"""A theme fitted to the colours that a terminal has.

Rounding each colour to the nearest of 256 makes neighbouring tiles one colour. Here a colour that
would be mistaken for one beside it moves on to the nearest that would not.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from math import dist

from tui2048.theme.colour import DEFAULT, INVERSE, Colour, contrast, distance, indexed, mix, oklab
from tui2048.theme.files import built_in_theme
from tui2048.theme.model import HIGHER, Shade, Theme, TileStyle

READABLE = 4.5
"""The contrast that WCAG asks of text."""

APART = 0.03
"""The least `distance` between colours that must not be mistaken for each other."""

_LADDER = 19
"""Tiles up to two to this power have a colour each. Higher ones take turns at the last two."""

_FIXED_256 = [indexed(index) for index in range(16, 256)]
_TRUE_COLOUR_TERMS = ("truecolor", "alacritty", "foot", "ghostty", "kitty", "wezterm")


class Depth(Enum):
    NONE = 0
    BASIC = 16
    INDEXED = 256
    TRUE = 1 << 24

    @classmethod
    def of_terminal(cls, environ: Mapping[str, str]) -> "Depth":
        term = environ.get("TERM", "").lower()
        if environ.get("NO_COLOR") or (term.startswith("vt") and term[2:3].isdigit()):
            return cls.NONE
        # Windows has no TERM, and `textual serve` sets Textual's own variable.
        if not term or "direct" in term or environ.get("TEXTUAL_COLOR_SYSTEM") == "truecolor":
            return cls.TRUE
        # tmux and screen pass on the outer terminal's COLORTERM, whether or not they honour it.
        tmux = bool(environ.get("TMUX")) or term.startswith("tmux")
        if not (tmux or environ.get("STY") or term.startswith("screen")):
            claimed = environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
            if claimed or any(name in term for name in _TRUE_COLOUR_TERMS):
                return cls.TRUE
        return cls.INDEXED if tmux or "256" in term else cls.BASIC


class Palette:
    """The colours to draw with. Every one of them exists on the terminal as it stands."""

    def __init__(self, theme: Theme, depth: Depth) -> None:
        self.labels = {value: label for value, label in theme.tile_labels.items() if label}
        if depth in (Depth.NONE, Depth.BASIC):
            theme = built_in_theme("terminal")  # No other theme survives so few colours.
        self.depth = depth
        self._inks: dict[Colour, Colour] = {}
        roles = theme.roles
        inks = roles["text"], roles["page"]
        self._own_inks = [self._fit(ink) for ink in inks if ink.colour != DEFAULT]
        self.page = self._fit(roles["page"])
        self.board = self._fit(roles["board"])
        self.empty = self._fit(roles["empty"], [self.board])
        self.panel = self._fit(roles["panel"], [self.page])
        self.button = self._fit(roles["button"], [self.page, self.panel], solid=True)
        self.accent = self._fit(roles["accent"], [self.button, self.panel], solid=True)
        hover = roles.get("hover") or Shade(mix(self.button, "#ffffff", 0.25))
        self.hover = self._fit(hover, [self.button, self.panel], solid=True)
        """A button under the mouse."""
        self.text = self._fit_text(roles["text"], roles["page"], self.page)
        self.muted = self._fit_text(roles["muted"], roles["page"], self.page)
        self.good = self._fit_text(roles["good"], roles["page"], self.page)
        self.bad = self._fit_text(roles["bad"], roles["page"], self.page)
        self._tiles: list[tuple[Colour, Colour]] = []
        for power in range(1, _LADDER + 1):
            self._tiles.append(self._fit_tile(theme.styles.get(1 << power, theme.styles[HIGHER])))

    def tile(self, value: int) -> tuple[Colour, Colour]:
        """A tile's background and text."""
        power = value.bit_length() - 1
        return self._tiles[power - 1 if power <= _LADDER else -1 - (power - _LADDER) % 2]

    def on(self, background: Colour) -> Colour:
        """Text that can be read on `background`: the theme's own if it can, else black or white."""
        if background == DEFAULT:
            return DEFAULT
        if background not in self._inks:
            basic = self.depth is Depth.BASIC
            stark = [indexed(0), indexed(15)] if basic else [indexed(16), indexed(231)]
            readable = (ink for ink in self._own_inks if contrast(ink, background) >= READABLE)
            starkest = max(stark, key=lambda ink: contrast(ink, background))
            self._inks[background] = next(readable, starkest)
        return self._inks[background]

    def muted_on(self, background: Colour) -> Colour:
        readable = DEFAULT not in (self.muted, background) and contrast(self.muted, background) >= 4
        return self.muted if readable else self.on(background)

    def _fit_tile(self, style: TileStyle) -> tuple[Colour, Colour]:
        earlier = [background for background, _ in self._tiles]
        beside = [self.board, self.empty, *earlier[-1:]]
        background = self._fit(style.background, beside, used=earlier, solid=True)
        if style.text is None:
            return background, self.on(background)
        return background, self._fit_text(style.text, style.background, background)

    def _fit_text(self, wanted: Shade, wanted_background: Shade, background: Colour) -> Colour:
        """Keep a text colour unless fitting has made it harder to read than its author saw it."""
        if DEFAULT in (wanted.colour, background):
            return self._fit(wanted)
        needed = min(READABLE, contrast(wanted.colour, wanted_background.colour))
        if self.depth is Depth.TRUE or not wanted.colour.startswith("#"):
            choices = iter([wanted.colour])
        else:
            choices = islice(_nearest(wanted), 8)
        return next((c for c in choices if contrast(c, background) >= needed), self.on(background))

    def _fit(
        self,
        shade: Shade,
        beside: Iterable[Colour] = (),
        *,
        used: Iterable[Colour] = (),
        solid: bool = False,
    ) -> Colour:
        """The nearest colour that stands apart from those `beside` it and is not `used` yet."""
        if self.depth is Depth.NONE:
            return INVERSE if solid else DEFAULT
        wanted, others = shade.colour, list(beside)
        if not wanted.startswith("#"):  # One of the terminal's own, whose look we cannot know.
            if self.depth is Depth.BASIC or wanted not in others:
                return wanted
        elif self.depth is Depth.TRUE and _stands_apart(wanted, others):
            return wanted
        free = (colour for colour in _nearest(shade) if colour not in used)
        return next(colour for colour in free if _stands_apart(colour, others))


_fitted: dict[tuple[int, Depth], tuple[Theme, Palette]] = {}


def palette_of(theme: Theme, depth: Depth) -> Palette:
    """The same palette every time, so that what was painted with it can be used again."""
    if (id(theme), depth) not in _fitted:  # The theme is kept too, lest its id be reused.
        _fitted[id(theme), depth] = theme, Palette(theme, depth)
    return _fitted[id(theme), depth][1]


def _nearest(shade: Shade) -> Iterator[Colour]:
    """The 256 colours, the likest first."""
    if shade.stand_in:
        yield shade.stand_in  # Nearly always enough, which saves the sort.
    target = oklab(shade.stand_in or shade.colour)
    yield from sorted(_FIXED_256, key=lambda colour: dist(oklab(colour), target))


def _stands_apart(colour: Colour, others: list[Colour]) -> bool:
    return all(distance(colour, other) >= APART for other in others)
