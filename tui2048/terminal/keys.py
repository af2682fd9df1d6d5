"""The names of keys, as people write them and as terminals send them."""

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
_SENT_PLAIN = re.compile(r"(ctrl|shift)\+.*(enter|backspace|escape)|ctrl\+.*tab|.*shift\+space")

_CHARACTERS = {"\0": "ctrl+space", "\b": "backspace", "\t": "tab", "\r": "enter"}
_CHARACTERS |= {"\x1b": "escape", " ": "space", "\x7f": "backspace"}
_SEQUENCE = re.compile(r"\x1b([\[O])(\d{0,2})(?:;(\d{1,3}))?([A-Za-z~$^@])")
_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_LETTERS |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_KEYPAD = dict(zip("Mjklmnopqrstuvwxy", ("enter", *"*+,-./0123456789"), strict=True))
_NUMBERS = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_NUMBERS |= {7: "home", 8: "end"}
_NUMBERS |= {
    number: f"f{count}"
    for count, number in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_MODIFIERS = {1: "", 2: "shift+", 5: "ctrl+", 6: "ctrl+shift+"}
_RXVT_MODIFIERS = {"~": 1, "$": 2, "^": 5, "@": 6}


class UnusableKey(Problem):
    """A real key, but one that terminals do not tell from another."""


def parse_key(value: object) -> str:
    """Read a key's name as people type it: `Q`, `Ctrl-X`, `Page Up`, or a digit without quotes."""
    if type(value) in (str, int) and value != "":
        key = re.sub(r"(?<=[a-z])[\s_]|\s", "", str(value).lower())
        key = re.sub(r"(ctrl|shift)-", r"\1+", key.replace("control", "ctrl"))
        key = _ALIASES.get(key, key)
        if _KEY.fullmatch(key) and key.isprintable():
            if _SENT_PLAIN.fullmatch(key):
                plain = key.rpartition("+")[2]
                raise UnusableKey(f"{quote(value)} cannot be used: terminals send it as {plain}")
            return key
    raise Problem(
        f"{quote(value)} is not a key: expected one character, ctrl+LETTER, f1 to f12, "
        f"or one of {', '.join(_NAMED_KEYS)}"
    )


def name_of(token: str) -> str | None:
    """The key that a terminal sends as this character or sequence. A letter keeps its case."""
    if token in _CHARACTERS:
        return _CHARACTERS[token]
    if len(token) == 1 and token <= "\x1a":
        return f"ctrl+{chr(ord(token) + 96)}"
    if len(token) == 1:
        return token if token.isprintable() else None
    if token[:3] == "\x1b[[" and token[3:] in tuple("ABCDE"):  # On the Linux console.
        return f"f{ord(token[3]) - 64}"
    match = _SEQUENCE.fullmatch(token)
    if match is None:
        return None
    opener, number, modifier, final = match.groups()
    if final in _RXVT_MODIFIERS:
        key, held = _NUMBERS.get(int(number or 0)), int(modifier or _RXVT_MODIFIERS[final])
    elif final in "abcd":  # In rxvt, an arrow with Shift or Ctrl.
        key, held = _LETTERS[final.upper()], 2 if opener == "[" else 5
    elif final == "Z":
        key, held = "tab", 2
    elif opener == "O":
        key, held = _LETTERS.get(final) or _KEYPAD.get(final), int(modifier or number or 1)
    else:  # With a number other than 1, it is a report of the cursor's place.
        key, held = _LETTERS.get(final) if number in ("", "1") else None, int(modifier or 1)
    prefix = _MODIFIERS.get((held - 1) % 64 + 1)  # Above that are Caps Lock and Num Lock.
    return None if key is None or prefix is None else prefix + key
