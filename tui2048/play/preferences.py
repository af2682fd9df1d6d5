"""The player's choices, and the plugins' items that they name."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tui2048.core.text import Problem, quote
from tui2048.core.variant import CLASSIC, Variant
from tui2048.play.notices import Notices
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.context import misspelt_tables
from tui2048.storage.settings import load_settings, save_settings
from tui2048.storage.toml_files import first_few
from tui2048.theme.model import BASE_THEME, Theme


class Preferences:
    def __init__(self, path: Path, notices: Notices) -> None:
        self._path, self._notices = path, notices
        self.settings, self.problems = load_settings(path)

    def remember(self, **choices: Any) -> None:
        """Change settings, now and for later runs."""
        self.settings = replace(self.settings, **choices)
        try:
            save_settings(self._path, **choices)
        except Problem as problem:
            self._notices.add(f"Choices last only until you quit, because of {problem}")

    def theme(self, catalog: Catalog) -> Theme:
        return catalog.themes.get(self.settings.theme, catalog.themes[BASE_THEME])

    def variant(self, catalog: Catalog) -> Variant:
        return catalog.variants.get(self.settings.variant, CLASSIC)

    def unknown_names(self, catalog: Catalog) -> list[str]:
        """A line for each choice that `catalog` does not have."""
        choices = (
            ("theme", self.settings.theme, catalog.themes),
            ("variant", self.settings.variant, catalog.variants),
            ("engine", self.settings.engine, catalog.engines),
        )
        problems = [
            f"unknown {kind} {quote(name)} (known: {', '.join(known)})"
            for kind, name, known in choices
            if name and name not in known
        ]
        plugins = (plugin.source.name for plugin in catalog.plugins)
        problems += misspelt_tables(self.settings.plugins, plugins)
        return first_few([f"{self._path}: {problem}" for problem in problems], self._path)
