"""A cache of what theme files are called, so that a start reads only the theme in use."""

from pathlib import Path
from typing import Any

from tui2048.core.text import Problem
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.files import look_at
from tui2048.theme.files import read_theme
from tui2048.theme.model import Origin, Theme


class Heading(Theme):
    """A sound theme file, of which only the name, `extends` and description are at hand."""

    def read(self) -> Theme:
        """If the file has gone wrong since, it is a theme with no colours of its own."""
        try:
            return self.upon(read_theme(Path(self.origin.path))) if self.origin else self
        except Problem:
            return self


class ThemeIndex:
    def __init__(self, file: Path | None) -> None:
        """Without a `file` nothing is kept, so every theme is read."""
        self._file = file
        self._stored: dict[str, list[Any]] = (file and read_cache(file)) or {}
        self._used: dict[str, list[Any]] = {}

    def heading(self, path: Path) -> Heading | None:
        """None unless the file is as it was when it was last read."""
        entry, stamp = self._stored.get(key := str(path)), look_at(path)
        if entry is None or tuple(entry[0]) != stamp:
            return None
        self._used[key] = entry
        return Heading(*entry[1:]).read_from(Origin(key, stamp))

    def read(self, path: Path) -> Theme:
        theme = read_theme(path)
        if theme.origin and (stamp := theme.origin.stamp):
            self._used[str(path)] = [list(stamp), theme.name, theme.extends, theme.description]
        return theme

    def save(self) -> None:
        if self._file and self._used != self._stored:
            write_cache(self._file, self._used)
