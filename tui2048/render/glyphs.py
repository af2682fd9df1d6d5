"""The characters that a terminal can show, and stand-ins for the others."""

import codecs
import os
import sys
from enum import Enum, auto

LOOK_ALIKES = "tui2048.look_alikes"
"""An encoding error handler, which writes ASCII look-alikes."""

_CONSOLE = str.maketrans("▁▂▃▅▆▇▔▊▎…−✓✦━╸╺╭╮╰╯", "__▄▄██▀█ .-**───┌┐└┘")
_ASCII = str.maketrans("▲◄►▼↑←→↓▁▂▃▄▅▆▇█▀▔▊▎·…−×✓✦─━╸╺│╭╮╰╯", '^<>v^<>v__..::##"-| .~-x**----|++++')


class Charset(Enum):
    UNICODE = auto()
    CONSOLE = auto()
    """The Linux console's font has half and whole blocks, but no quarters or eighths."""
    EAST_ASIAN = auto()
    """Unicode, but with blocks, arrows and the like two cells wide, so that they cannot be used."""
    ASCII = auto()

    @classmethod
    def of_terminal(cls) -> "Charset":
        """As far as the environment tells. Only asking the terminal reveals `EAST_ASIAN`."""
        if not has_unicode():
            return cls.ASCII
        return cls.CONSOLE if os.environ.get("TERM", "").startswith("linux") else cls.UNICODE

    def spell(self, character: str) -> str:
        if self is Charset.UNICODE or character.isascii():
            return character
        if self is Charset.CONSOLE:
            return character.translate(_CONSOLE)
        from unicodedata import east_asian_width, normalize

        if self is Charset.EAST_ASIAN and east_asian_width(character[0]) != "A":
            return character.translate(_ASCII)
        return _to_ascii(normalize("NFD", character)[0])


def has_unicode() -> bool:
    """False under a locale that was chosen and is not UTF-8. With none set, UTF-8 is the norm."""
    # Under the C locale Python switches itself to UTF-8, which says nothing about the terminal.
    chosen = os.environ.get("LC_ALL") or (os.environ.get("LANG") if sys.flags.utf8_mode else None)
    if chosen and "utf" not in chosen.lower():
        return False
    return sys.__stdout__ is None or sys.__stdout__.encoding.lower().startswith("utf")


def _to_ascii(text: str) -> str:
    return text.translate(_ASCII).encode("ascii", "replace").decode()


def _look_alikes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return _to_ascii(error.object[error.start : error.end]), error.end


codecs.register_error(LOOK_ALIKES, _look_alikes)
