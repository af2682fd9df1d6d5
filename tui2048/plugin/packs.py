"""Finding the theme files in a pack, or the files of another kind in any folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.storage.files import read_limited
from tui2048.storage.toml_files import MAX_BYTES

MAX_FILES = 20_000

_THEME_KEY = rb"(?im)^[^\w#\n]*(colou?rs|tiles|labels|extends)\b"
_OTHER_KEY = rb"(?im)^[^\w#\n]*(?!name\b|description\b)\w"


def files_in(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """At any depth, in order. Hidden files, and links that lead elsewhere, are passed over."""
    inside, seen = folder.resolve(), 0
    for parent, folders, names in os.walk(folder):
        if (seen := seen + len(folders) + len(names)) > MAX_FILES:
            raise Problem(f"{folder}: more than the limit of {MAX_FILES:,} files")
        folders[:] = sorted(
            name
            for name in folders
            if not (name.startswith(".") or Path(parent, name, "pyvenv.cfg").exists())
        )
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not name.startswith("."):
                file = Path(parent, name)
                if not file.is_symlink() or Path(os.path.realpath(file)).is_relative_to(inside):
                    yield file


def theme_files(folder: Path) -> list[Path]:
    return [file for file in files_in(folder, (".toml",)) if is_theme(file)]


def is_theme(file: Path) -> bool:
    """Whether a TOML file is meant as a theme, sound or not. A `Cargo.toml` is not."""
    try:
        text = read_limited(file, MAX_BYTES)
    except (Problem, OSError):
        return True  # Reading it as a theme will say why not.
    return bool(re.search(_THEME_KEY, text) or not re.search(_OTHER_KEY, text))
