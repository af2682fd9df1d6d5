"""Theme files."""

from functools import cache
from pathlib import Path

from tui2048.core.text import look_up
from tui2048.storage.files import naming
from tui2048.storage.toml_files import read_toml
from tui2048.theme.model import THEMES_FOLDER, Theme

_KEYS = {key: key for key in ("name", "extends", "description", "colors", "tiles")}


def read_theme(path: Path) -> Theme:
    """Read a theme, which is named after its file unless it says otherwise."""
    with naming(path):
        fields = {
            look_up(_KEYS, key.replace("colours", "colors"), "key"): value
            for key, value in read_toml(path).items()
        }
        return Theme(**{"name": path.stem, **fields})


@cache
def built_in_theme(name: str) -> Theme:
    """A theme that the game itself falls back on, so it has it even with no plugins."""
    return read_theme(THEMES_FOLDER / f"{name}.toml")
