"""A plugin's own settings and folder."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from tui2048.core.text import clean, quote

T = TypeVar("T")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}
_KINDS |= {list: "a list", dict: "a table"}


class Context:
    """What a hook is given if it has a parameter called `context`."""

    def __init__(self, settings: Mapping[str, object], folder: Path) -> None:
        self._settings = {_spelling(key): value for key, value in settings.items()}
        self._folder = folder
        self._asked: dict[str, str | None] = {}
        """Each setting that was asked for, and what is wrong with its value."""

    @classmethod
    def of(cls, plugin: str) -> Self:
        # Late, as an engine's worker seldom needs them.
        from tui2048.storage.paths import Paths
        from tui2048.storage.settings import load_settings

        paths = Paths.find()
        settings, _ = load_settings(paths.shared.settings)
        tables = {_spelling(name): table for name, table in settings.plugins.items()}
        return cls(tables.get(_spelling(plugin), {}), paths.plugin_data / folder_name(plugin))

    @property
    def data_folder(self) -> Path:
        """It is made when first asked for, and outlasts the plugin's upgrade or removal."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder

    def setting(
        self,
        name: str,
        default: T,
        *,
        valid: Callable[[Any], bool] | None = None,
        expected: str = "",
    ) -> T:
        """The player's value, or `default` if there is none or it is wrong.

        A value must be of the type of `default`, unless `valid` is there to judge it.
        """
        name, kind = _spelling(name), type(default)
        self._asked[name] = None
        if name not in self._settings:
            return default
        value = self._settings[name]
        if valid(value) if valid else type(value) is kind or (kind, type(value)) == (float, int):
            return cast(T, value)
        expected = expected or ("another value" if valid else _KINDS.get(kind, kind.__name__))
        self._asked[name] = f"{name}: expected {expected}, got {quote(value)}"
        return default

    @property
    def problems(self) -> list[str]:
        """What the player is told of the settings, once the hooks have returned."""
        known = ", ".join(self._asked)
        unknown = [name for name in self._settings if known and name not in self._asked]
        return [
            *filter(None, self._asked.values()),
            *(f"unknown setting {quote(name)} (known: {known})" for name in unknown),
        ]


def folder_name(plugin: str) -> str:
    return re.sub(r"[^\w-]", lambda odd: f"%{ord(odd[0]):02x}", plugin)


def misspelt_tables(tables: Iterable[str], plugins: Iterable[str]) -> list[str]:
    """A table that is like no plugin's name is let be, as its plugin may have been removed."""
    known = {_spelling(name): name for name in plugins}
    if not (strays := [table for table in tables if _spelling(table) not in known]):
        return []
    from difflib import get_close_matches  # Late, to keep the start quick.

    return [
        f"[plugins.{clean(table, 60)}] names no plugin; did you mean [plugins.{known[meant]}]?"
        for table in strays
        for meant in get_close_matches(_spelling(table).removeprefix("tui2048_"), known, 1, 0.75)
    ]


def _spelling(key: str) -> str:
    return key.strip().lower().replace("-", "_")
