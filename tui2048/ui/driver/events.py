"""Textual's events for the keys, mouse reports and pastes that a terminal sends."""

import re

from textual import events
from textual.keys import _character_to_key

from tui2048.terminal.keys import name_of
from tui2048.terminal.parser import ALT, PASTE

_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")


class AltOrEscape(events.Key):
    """A key that was pressed with Alt, or else right after Escape. See `parser.ALT`."""


def event_of(token: str) -> events.Event | None:
    if token.startswith(PASTE):
        return events.Paste(token.removeprefix(PASTE))
    return _mouse_event(token) if token[:3] in ("\x1b[<", "\x1b[M") else _key_event(token)


def key_event(name: str, kind: type[events.Key] = events.Key) -> events.Key:
    if len(name) == 1:
        return kind(_character_to_key(name), name)
    return kind(name, " " if name == "space" else None)


def _key_event(token: str) -> events.Key | None:
    name = name_of(token.removeprefix(ALT))
    kind = AltOrEscape if token.startswith(ALT) else events.Key
    return None if name is None else key_event(name, kind)


def _mouse_event(token: str) -> events.MouseEvent | None:
    if match := _MOUSE_REPORT.fullmatch(token):
        code, x, y, released = int(match[1]), int(match[2]), int(match[3]), match[4] == "m"
    elif token.startswith("\x1b[M") and len(token) == 6:  # The old encoding.
        code, x, y = (ord(character) - 32 for character in token[3:])
        released = code & 0b1100011 == 3
    else:
        return None
    kind: type[events.MouseEvent] = events.MouseUp if released else events.MouseDown
    if code & 64:
        if code & 2:
            return None  # The wheel was tilted.
        kind = events.MouseScrollDown if code & 1 else events.MouseScrollUp
    elif code & 32:
        kind = events.MouseMove
    return kind(None, x - 1, y - 1, 0, 0, (code + 1) & 3, False, False, False)
