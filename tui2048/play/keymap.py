"""Which key does what."""

from collections.abc import Mapping
from pathlib import Path

from tui2048.core.text import Problem, look_up, quote
from tui2048.play.actions import Control, Group
from tui2048.storage.files import naming
from tui2048.storage.toml_files import read_toml
from tui2048.terminal.keys import parse_key
from tui2048.terminal.layouts import latin_key

RESERVED_KEYS = {"ctrl+c": "quit", "ctrl+z": "suspend"}
"""Keys that work on every screen and cannot be rebound."""


class Keymap:
    """The controls in force. keys.toml wins over their own keys, and an earlier over a later."""

    def __init__(self, offered: Mapping[str, Control], path: Path) -> None:
        """`offered` are by their words, as are `actions` and `words`."""
        self.problems: list[str] = []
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
        self.words = {
            word: control._replace(keys=self._keys_of(word))
            for group in Group
            for word, control in offered.items()
            if control.group is group
        }
        self.controls = {control.name: control for control in self.words.values()}
        """By name. Every row that the venue offers is here, whatever plugins there are."""

    def control_of(self, key: str) -> Control | None:
        return self.words.get(self.actions.get(key) or self.actions.get(latin_key(key), ""))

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
