"""The names of keys."""

import re

from tui2048.core.text import Problem, quote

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
