"""Checking what a plugin's functions return, and copying it so that it carries none of its code."""

from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.events import Command, Hint, Jump, KeepPlaying, Move
from tui2048.core.text import Problem, clean, quote

MAX_PANEL_LINES = 4
MAX_LINE_LENGTH = 200
"""Of a panel's lines and of an observer's."""


class Answer(NamedTuple):
    command: Command | None = None
    lines: tuple[str, ...] = ()


def from_action(answer: object) -> Answer:
    match answer:
        case (command, str() | None as line):
            return Answer(_command(command), (clean(line),) if line else ())
        case str():
            return from_action((None, answer))
    return Answer(_command(answer))


def from_panel(answer: object) -> Answer:
    lines = _text(answer)[: MAX_PANEL_LINES * 1000].strip().splitlines()[:MAX_PANEL_LINES]
    return Answer(lines=tuple(clean(line, MAX_LINE_LENGTH).strip() for line in lines))


def from_observer(answer: object) -> Answer:
    line = clean(_text(answer), MAX_LINE_LENGTH).strip()
    return Answer(lines=(line,) if line else ())


def _text(answer: object) -> str:
    if not isinstance(answer, str | None):
        raise Problem(f"expected text or None, got {quote(answer)}")
    return answer or ""


def _command(answer: object) -> Command | None:
    match answer:
        case Move(direction):
            return Move(Direction(direction), by="engine")  # It was not the player who chose it.
        case Jump(to):
            if type(to) is not int or to.bit_length() > 64:
                raise Problem(f"Jump: expected the number of a position, got {quote(to)}")
            return Jump(to)
        case KeepPlaying():
            return KeepPlaying()
        case Hint():
            return Hint()
        case None:
            return None
    raise Problem(
        "expected Move, Jump, KeepPlaying, Hint, text, a command and text, or None, "
        f"got {quote(answer)}"
    )
