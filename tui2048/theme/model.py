"""A theme as its author wrote it, checked."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from tui2048.core.board import is_tile
from tui2048.core.text import Problem, check_name, clean, look_up, quote
from tui2048.storage.files import Stamp
from tui2048.theme.colour import DEFAULT, Colour, indexed, parse_colour
from tui2048.theme.mistakes import Mistakes

_PACKAGE = Path(__file__).parent.parent
THEMES_FOLDER = (
    _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent / "themes"
)
"""The bundled theme files: inside the package when installed, beside it in a checkout."""

BASE_THEME = "classic"
HIGHER = 0
"""The key in `Theme.styles` for all tiles above the highest one that is named."""

ROLES = (
    *("page", "text", "muted", "board", "empty", "panel"),
    *("button", "hover", "accent", "good", "bad"),
)

MAX_LABEL = 60
_CONTROL_CODE = r"[\x00-\x1f\x7f-\x9f]"


class Origin(NamedTuple):
    """The file that a theme was read from, as it was then."""

    path: str
    stamp: Stamp | None


class Shade(NamedTuple):
    colour: Colour
    stand_in: Colour | None = None
    """What the author chose to show in its place on a 256-colour terminal."""


class TileStyle(NamedTuple):
    background: Shade
    text: Shade | None = None


@dataclass(frozen=True)
class Theme:
    """The same fields as a theme file. Whatever is left out comes from the theme it `extends`."""

    name: str
    extends: str = BASE_THEME
    description: str = ""
    colors: Mapping[str, Any] = field(default_factory=dict)
    tiles: Mapping[Any, Any] = field(default_factory=dict)
    labels: Mapping[Any, Any] = field(default_factory=dict)
    roles: dict[str, Shade] = field(default_factory=dict, init=False, repr=False)
    styles: dict[int, TileStyle] = field(default_factory=dict, init=False, repr=False)
    tile_labels: dict[int, str] = field(default_factory=dict, init=False, repr=False)
    origin: Origin | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        mistakes = Mistakes()
        with mistakes.at():
            check_name(self.name, "theme")
        with mistakes.at("extends"):
            check_name(self.extends, "theme")
        if not isinstance(self.description, str):
            mistakes.add(f"description: expected text, got {quote(self.description)}")
        for role, value in _entries("colors", self.colors, mistakes):
            with mistakes.at():
                look_up(dict.fromkeys(ROLES), role, "key in [colors]")
            with mistakes.at(f"colors.{role}"):
                self.roles[role] = _shade(value)
        for key, value in _entries("tiles", self.tiles, mistakes):
            style = _tile_style(f"tiles.{key}", value, mistakes)
            with mistakes.at("tiles"):
                self.styles[HIGHER if key == "higher" else _tile_value(key, ' or "higher"')] = style
        for key, value in _entries("labels", self.labels, mistakes):
            with mistakes.at(f"labels.{key}"):
                _check_label(value)
            with mistakes.at("labels"):
                self.tile_labels[_tile_value(key)] = value
        mistakes.report()

    def read_from(self, origin: Origin | None) -> Self:
        """Note its file. That is not among the arguments, which are public."""
        object.__setattr__(self, "origin", origin)
        return self

    def upon(self, base: Theme) -> Theme:
        """This theme with its gaps filled from `base`."""
        whole = Theme(self.name, self.extends, self.description).read_from(self.origin)
        whole.roles.update(base.roles | self.roles)
        if "button" in self.roles and "hover" not in self.roles:
            whole.roles.pop("hover", None)  # It was chosen to go with another button.
        inherited = base.styles
        if HIGHER in self.styles and (highest := max(self.styles)):
            inherited = {value: style for value, style in inherited.items() if value < highest}
        whole.styles.update(inherited | self.styles)
        whole.tile_labels.update(base.tile_labels | self.tile_labels)
        return whole


def _entries(key: str, table: object, mistakes: Mistakes) -> list[tuple[str, Any]]:
    if isinstance(table, Mapping):
        return [(clean(name, 40).strip().lower(), value) for name, value in table.items()]
    mistakes.add(f"{key}: expected a table, got {quote(table)}")
    return []


def _shade(value: object) -> Shade:
    if not isinstance(value, list | tuple):
        return Shade(parse_colour(value))
    if len(value) != 2 or type(value[1]) is not int or not 16 <= value[1] <= 255:
        raise Problem(f"expected [colour, index from 16 to 255], got {quote(value)}")
    return Shade(parse_colour(value[0]), indexed(value[1]))


def _tile_style(key: str, value: object, mistakes: Mistakes) -> TileStyle:
    shades = {"background": Shade(DEFAULT)}
    if not isinstance(value, Mapping):
        with mistakes.at(key):
            shades["background"] = _shade(value)
        return TileStyle(**shades)
    for part, colour in ({"background": None} | dict(_entries(key, value, mistakes))).items():
        with mistakes.at():
            look_up(dict.fromkeys(TileStyle._fields), part, f"key in {key}")
            with mistakes.at(f"{key}.{part}"):
                shades[part] = _shade(colour)
    return TileStyle(**shades)


def _tile_value(key: str, other_keys: str = "") -> int:
    if key.isdecimal() and len(key) < 20 and is_tile(int(key)):
        return int(key)
    raise Problem(f"expected keys such as 2, 4, 8{other_keys}, got {quote(key)}")


def _check_label(label: object) -> None:
    if not isinstance(label, str) or len(label) > MAX_LABEL or re.search(_CONTROL_CODE, label):
        raise Problem(f"expected a line of at most {MAX_LABEL} characters, got {quote(label)}")
