"""Where everything is kept."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from pathlib import Path

LOG_SUFFIX = ".jsonl"
PLAYER_HOME = "TUI2048_PLAYER_HOME"
"""Names the home of a player who is someone's guest. Plugins and engines inherit it."""


@dataclass(frozen=True)
class Paths:
    config: Path
    data: Path
    cache: Path
    operator: Paths | None = None
    """Those of whoever runs the server, if these are a served player's."""

    @classmethod
    def find(cls) -> Paths:
        own, served = cls._own(), os.environ.get(PLAYER_HOME)
        return cls.under(Path(served).absolute(), own) if served else own

    @classmethod
    def under(cls, root: Path, operator: Paths | None = None) -> Paths:
        return cls(root, root, root / "cache", operator)

    @property
    def shared(self) -> Paths:
        """Where plugins, their tables and themes are, with the settings that concern plugins."""
        return self.operator or self

    @classmethod
    def _own(cls) -> Paths:
        """One folder if `TUI2048_HOME` names it, and otherwise the platform's usual ones."""
        if home := os.environ.get("TUI2048_HOME"):
            root = Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (that one can raise)
            return cls.under(root)
        from platformdirs import PlatformDirs

        usual = PlatformDirs("tui2048", appauthor=False)
        if sys.platform == "darwin":
            from tui2048.storage.macos import config_folder, data_folder

            return cls(config_folder(), data_folder(), usual.user_cache_path)
        return cls(usual.user_config_path, usual.user_data_path, usual.user_cache_path)

    @property
    def games(self) -> Path:
        return self.data / "games"

    def log(self, id: str) -> Path:
        return self.data.joinpath("games", id + LOG_SUFFIX)

    def snapshot(self, id: str) -> Path:
        return self.cache.joinpath("snapshots", f"{id}.json")

    @property
    def reviews(self) -> Path:
        """It holds a folder for each reviewed game, named by its id."""
        return self.cache / "reviews"

    @property
    def seen(self) -> Path:
        return self.data / "seen"

    @property
    def answers(self) -> Path:
        return self.data / "puzzles.txt"

    @property
    def last_game(self) -> Path:
        return self.data / "last-game"

    @property
    def plugins(self) -> Path:
        return self.shared.data / "plugins"

    @property
    def plugin_data(self) -> Path:
        return self.data / "plugin-data"

    @property
    def tables(self) -> Path:
        """It holds a folder for each plugin whose engines have tables."""
        return self.shared.cache / "tables"

    @property
    def debug_log(self) -> Path:
        return self.cache / "debug.log"

    @property
    def themes(self) -> Path:
        return self.shared.config / "themes"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def keys(self) -> Path:
        return self.config / "keys.toml"
