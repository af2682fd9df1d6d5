"""A theme as its author wrote it, checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tui2048.core.board import is_tile
from tui2048.core.text import Problem, check_name, look_up, quote
from tui2048.theme.colour import Colour, indexed, parse_colour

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
    roles: dict[str, Shade] = field(default_factory=dict, init=False, repr=False)
    styles: dict[int, TileStyle] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        check_name(self.name, "theme")
        check_name(self.extends, "extends: theme")
        for role, value in _table("colors", self.colors).items():
            look_up(dict.fromkeys(ROLES), role, "key in [colors]")
            self.roles[role] = self._colour(f"colors.{role}", value)
        for key, value in _table("tiles", self.tiles).items():
            self.styles[_tile_value(key)] = self._tile_style(f"tiles.{key}", value)

    def upon(self, base: Theme) -> Theme:
        """This theme with its gaps filled from `base`."""
        whole = Theme(self.name, self.extends, self.description)
        whole.roles.update(base.roles | self.roles)
        if "button" in self.roles and "hover" not in self.roles:
            whole.roles.pop("hover", None)  # It was chosen to go with another button.
        inherited = base.styles
        if HIGHER in self.styles and (highest := max(self.styles)):
            inherited = {value: style for value, style in inherited.items() if value < highest}
        whole.styles.update(inherited | self.styles)
        return whole

    def _colour(self, key: str, value: object) -> Shade:
        try:
            if not isinstance(value, list | tuple):
                return Shade(parse_colour(value))
            if len(value) != 2 or type(value[1]) is not int or not 16 <= value[1] <= 255:
                raise Problem(f"expected [colour, index from 16 to 255], got {quote(value)}")
            return Shade(parse_colour(value[0]), indexed(value[1]))
        except Problem as problem:
            raise Problem(f"{key}: {problem}") from None

    def _tile_style(self, key: str, value: object) -> TileStyle:
        if not isinstance(value, Mapping):
            return TileStyle(self._colour(key, value))
        parts = _table(key, value)
        for part in parts:
            look_up(dict.fromkeys(TileStyle._fields), part, f"key in {key}")
        text = self._colour(f"{key}.text", parts["text"]) if "text" in parts else None
        return TileStyle(self._colour(f"{key}.background", parts.get("background")), text)


def _table(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise Problem(f"{key}: expected a table, got {quote(value)}")
    return {str(name).lower(): item for name, item in value.items()}


def _tile_value(key: str) -> int:
    if key == "higher":
        return HIGHER
    if key.isdecimal() and len(key) < 20 and is_tile(int(key)):
        return int(key)
    raise Problem(f'tiles: expected keys such as 2, 4, 8 or "higher", got {quote(key)}')
