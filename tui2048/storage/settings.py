"""The player's remembered choices, in settings.toml."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tui2048.core.text import Problem, look_up, quote
from tui2048.storage.files import naming, replace_file
from tui2048.storage.toml_files import first_few, read_toml

AUTOPLAY_SPEEDS = (1, 2, 4, 8, 16, 32, 64)
"""The speeds on offer, in moves a second."""

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


@dataclass
class Settings:
    theme: str = "classic"
    variant: str = "classic"
    engine: str = ""
    """Empty for the strongest engine that supports the game."""
    auto_hints: bool = False
    warnings: bool = False
    animation: bool = True
    autoplay_speed: float = 4
    disabled_plugins: tuple[str, ...] = ()
    plugins: dict[str, dict[str, object]] = field(default_factory=dict)
    """Each plugin's own table, which only that plugin can judge."""


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """Return the settings and what is wrong with them. A wrong value costs only itself."""
    try:
        table = _read(path)
    except Problem as problem:
        return Settings(), [str(problem)]
    settings, problems = Settings(), []
    for key, value in table.items():
        try:
            read = look_up(_READERS, key, "setting")
            with naming(key):
                setattr(settings, key, read(value))
        except Problem as problem:
            problems.append(f"{path}: {problem}")
    for name, own in list(settings.plugins.items()):
        if not isinstance(own, dict):
            problems.append(f"{path}: plugins.{name}: expected a table, got {quote(own)}")
            del settings.plugins[name]
    return settings, first_few(problems, path)


def save_settings(path: Path, **changes: Any) -> None:
    """Change some keys and keep the rest. A file that does not parse is left as it is."""
    import tomli_w

    table = _read(path) | changes
    with naming(path):
        replace_file(path, tomli_w.dumps(table).encode(), durable=True)


def _read(path: Path) -> dict[str, Any]:
    with naming(path):
        table = read_toml(path) if path.exists() else {}
    return {key.replace("-", "_"): value for key, value in table.items()}


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise Problem(f"expected a name in quotes, got {quote(value)}")
    return value.strip().lower()


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(_name, value if isinstance(value, list) else [value]))


def _switch(value: object) -> bool:
    word = str(value).strip().lower() if isinstance(value, str | bool) else ""
    if word not in _SWITCH:
        raise Problem(f"expected true or false, got {quote(value)}")
    return _SWITCH[word]


def _speed(value: object) -> float:
    low, high = AUTOPLAY_SPEEDS[0], AUTOPLAY_SPEEDS[-1]
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise Problem(f"expected {low} to {high} moves a second, got {quote(value)}")
    return value


def _tables(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise Problem(f"expected tables such as [plugins.undo], got {quote(value)}")
    return {_name(name): table for name, table in value.items()}


_READERS: dict[str, Callable[[object], object]] = {
    "theme": _name,
    "variant": _name,
    "engine": _name,
    "auto_hints": _switch,
    "warnings": _switch,
    "animation": _switch,
    "autoplay_speed": _speed,
    "disabled_plugins": _names,
    "plugins": _tables,
}
