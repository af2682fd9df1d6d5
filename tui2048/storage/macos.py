"""The folders on macOS.

Some versions of platformdirs follow the XDG variables there and some do not, so an upgrade would
hide what is stored. We go by where the files are.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def config_folder() -> Path:
    folders = _folders("XDG_CONFIG_HOME", ".config")
    return (_holding(folders, "settings.toml", "keys.toml", "themes") or folders)[0]


def data_folder() -> Path:
    """If several folders have games, they are gathered in the first."""
    folders = _folders("XDG_DATA_HOME", ".local/share")
    first, *others = _holding(folders, "games") or _holding(folders, "plugins") or folders[:1]
    for other in others:
        with suppress(OSError):
            _gather(other / "games", first / "games")
    return first


def _folders(variable: str, default: str) -> list[Path]:
    home = Path.home()
    named = Path(os.environ.get(variable, "").strip())
    bases = (home / "Library/Application Support", named, home / default)
    return [base / "tui2048" for base in bases if base.is_absolute()]


def _holding(folders: list[Path], *names: str) -> list[Path]:
    return [folder for folder in folders if any(os.path.lexists(folder / name) for name in names)]


def _gather(source: Path, target: Path) -> None:
    if not source.samefile(target):
        for log in list(source.iterdir()):
            path = target / log.name
            while os.path.lexists(path):
                path = path.with_stem(f"{path.stem}-moved")
            shutil.move(log, path)
        source.rmdir()
