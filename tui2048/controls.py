"""Everything that the player can do, and the keys that do it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tui2048.core.board import DIRECTIONS
from tui2048.core.text import Problem, clean, look_up, quote
from tui2048.plugin.api import Action
from tui2048.storage.files import naming, read_toml


class Control(NamedTuple):
    label: str
    help: str
    keys: tuple[str, ...]

    @property
    def key(self) -> str:
        """The key to show on its button."""
        return self.keys[0] if self.keys else ""


HOST_CONTROLS = {
    "up": Control("Up", "Slide up", ("up", "w", "k", "8")),
    "left": Control("Left", "Slide left", ("left", "a", "h", "4")),
    "down": Control("Down", "Slide down", ("down", "s", "j", "2")),
    "right": Control("Right", "Slide right", ("right", "d", "l", "6")),
    "hint": Control("Hint", "Show the best move", ("i",)),
    "autoplay": Control("Autoplay", "Let the engine play", ("p",)),
    "slower": Control("Slower", "Slow autoplay down", ("-",)),
    "faster": Control("Faster", "Speed autoplay up", ("+", "=")),
    "continue": Control("Keep Playing", "Play on after a win", ("c", "enter")),
    "new": Control("New Game", "Start a new game", ("n",)),
    "daily": Control("Daily Game", "Play the daily game", ("!",)),
    "variants": Control("Variants", "Choose size and rules", ("v",)),
    "games": Control("Games", "Browse your games", ("g",)),
    "stats": Control("Statistics", "See your statistics", ("x",)),
    "replay": Control("Replay", "Replay this game", ("b",)),
    "review": Control("Review", "Grade your moves", ("z",)),
    "themes": Control("Themes", "Choose the colours", ("t",)),
    "engines": Control("Engines", "Choose the hint engine", ("e",)),
    "animation": Control("Animation", "Animation on or off", ("f",)),
    "menu": Control("Menu", "Open the menu", ("m",)),
    "help": Control("Help", "Show this help", ("?",)),
    "quit": Control("Quit", "Quit; all is saved", ("q", "ctrl+c")),
}

RESERVED_KEYS = {"ctrl+c": "quit", "ctrl+z": "suspend"}
"""Keys that work on every screen and cannot be rebound."""

_NAMED_KEYS = (
    *("up", "down", "left", "right", "space", "enter", "tab", "escape", "backspace"),
    *("delete", "insert", "home", "end", "pageup", "pagedown"),
)
_KEY = re.compile(
    rf"\S|ctrl\+[a-z]|(ctrl\+)?(shift\+)?({'|'.join(_NAMED_KEYS)}|f[1-9]|f1[0-2])", re.ASCII
)
_ALIASES = {"esc": "escape", "return": "enter", "del": "delete", "pgup": "pageup"}
_ALIASES |= {"pgdn": "pagedown", "": "space"}
# A terminal sends the same byte for both of these.
_ALIASES |= {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter"}


def parse_key(value: object) -> str:
    """Read a key's name as people type it: `Q`, `Ctrl-X`, `Page Up`, or a digit without quotes."""
    if type(value) in (str, int) and value != "":
        key = re.sub(r"(?<=[a-z])[\s_]|\s", "", str(value).lower())
        key = re.sub(r"(ctrl|shift)-", r"\1+", key.replace("control", "ctrl"))
        key = _ALIASES.get(key, key)
        if _KEY.fullmatch(key) and key.isprintable():
            return key
    raise Problem(
        f"{quote(value)} is not a key: expected one character, ctrl+LETTER, f1 to f12, "
        f"or one of {', '.join(_NAMED_KEYS)}"
    )


class Keymap:
    """The controls in force. keys.toml wins over the game's keys, and those over a plugin's."""

    def __init__(self, actions: Mapping[str, Action], path: Path) -> None:
        self.problems: list[str] = []
        offered = HOST_CONTROLS | {name: _control(action) for name, action in actions.items()}
        chosen = self._read(path, offered)
        self.actions = dict(RESERVED_KEYS)
        """The action of each key."""
        for name, keys in chosen.items():
            for key in keys:
                if (holder := self.actions.setdefault(key, name)) != name:
                    self.problems.append(f"{path}: {name}: {quote(key)} is already {holder}'s key")
        for name, control in offered.items():
            for key in () if name in chosen else control.keys:
                holder = self.actions.setdefault(key, name)
                if holder != name and holder not in chosen:
                    self.problems.append(
                        f"action {name}: {quote(key)} is already {holder}'s key; "
                        f"give it another in {path}"
                    )
        self.controls = {
            name: offered[name]._replace(keys=self._keys_of(name))
            for name in (*DIRECTIONS, *actions, *HOST_CONTROLS)
        }

    def _keys_of(self, name: str) -> tuple[str, ...]:
        keys = [key for key, holder in self.actions.items() if holder == name]
        return tuple(sorted(keys, key=RESERVED_KEYS.__contains__))

    def _read(self, path: Path, known: Mapping[str, Control]) -> dict[str, list[str]]:
        """The player's own keys. A wrong line costs only itself."""
        try:
            with naming(path):
                table = read_toml(path) if path.exists() else {}
        except Problem as problem:
            self.problems.append(str(problem))
            return {}
        chosen = {}
        for name, keys in table.items():
            try:
                look_up(known, name, "action")
                with naming(name):
                    listed = keys if isinstance(keys, list) else [keys]
                    chosen[name.strip()] = [parse_key(key) for key in listed]
            except Problem as problem:
                self.problems.append(f"{path}: {problem}")
        return chosen


def _control(action: Action) -> Control:
    """The catalog has already put the action's keys through `parse_key`."""
    label = clean(action.label or action.name.capitalize(), 40)
    return Control(label, clean(action.help or label, 200), tuple(action.keys))
