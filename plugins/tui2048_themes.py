"""The bundled themes."""

from pathlib import Path

from tui2048 import THEMES_FOLDER, hookimpl


@hookimpl
def tui2048_themes() -> list[Path]:
    # The game has classic even with no plugins.
    return sorted(path for path in THEMES_FOLDER.glob("*.toml") if path.stem != "classic")
