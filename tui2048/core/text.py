"""Errors meant for people, and text from outside made safe to show them."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

MAX_NAME_LENGTH = 40


class Problem(ValueError):
    """Something a person can put right. The message names the cause in one line."""


def clean(text: object, limit: int = 1000) -> str:
    """Return `text` as one printable line, so that it cannot carry escape codes."""
    line = str(text)
    if len(line) > limit:
        line = line[: limit - 3] + "..."
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in line)


def quote(value: object) -> str:
    """Show a value that was refused, briefly."""
    return clean(repr(value), 60)


def check_name(name: object, kind: str) -> None:
    if not (
        isinstance(name, str)
        and 0 < len(name) <= MAX_NAME_LENGTH
        and name.isprintable()
        and name == name.strip()
    ):
        raise Problem(
            f"{kind} name: expected 1 to {MAX_NAME_LENGTH} printable characters, got {quote(name)}"
        )


def look_up(known: Mapping[str, T], name: str, kind: str) -> T:
    """Find `name`, in any letter case, among lower-case keys."""
    try:
        return known[name.strip().lower()]
    except KeyError:
        listed = ", ".join(known) or "none"
        raise Problem(f"unknown {kind} {quote(name)} (known: {listed})") from None
