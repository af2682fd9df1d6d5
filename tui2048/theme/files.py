"""Theme files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tui2048.core.text import look_up
from tui2048.storage.files import look_at, naming
from tui2048.storage.toml_files import read_toml
from tui2048.theme.mistakes import Mistakes
from tui2048.theme.model import THEMES_FOLDER, Origin, Theme

_KEYS = {key: key for key in ("name", "extends", "description", "colors", "tiles", "labels")}


def read_theme(path: Path, known: Mapping[str, Theme] | None = None) -> Theme:
    """Read a theme, which is named after its file unless it says otherwise.

    Given the `known` themes, extending any other is among the mistakes that are reported.
    """
    fields: dict[str, Any] = {"name": path.stem}
    origin = Origin(str(path), look_at(path))  # First, so that an edit from now on is noticed.
    mistakes = Mistakes()
    with naming(path):
        for key, value in read_toml(path).items():
            with mistakes.at():
                fields[look_up(_KEYS, key.replace("colours", "colors"), "key")] = value
        if "extends" in fields and known is not None:
            with mistakes.at("extends"):
                look_up(known, str(fields["extends"]), "theme")
        with mistakes.at():
            theme = Theme(**fields)
        mistakes.report()
    return theme.read_from(origin)


@cache
def built_in_theme(name: str) -> Theme:
    """A theme that the game itself falls back on, so it has it even with no plugins."""
    return read_theme(THEMES_FOLDER / f"{name}.toml")
