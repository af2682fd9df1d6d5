"""A theme pack: every theme file in this folder."""

from pathlib import Path

from tui2048 import hookimpl


@hookimpl
def tui2048_themes() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.toml"))
