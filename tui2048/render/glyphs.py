"""Stand-ins for the characters that a terminal cannot show."""

import codecs
import os
import sys

LOOK_ALIKES = "tui2048.look_alikes"
"""An encoding error handler, which writes ASCII look-alikes."""

_CONSOLE = str.maketrans("▁▂▃▅▆▇…−✓━┃┏┓┗┛┣┫┳┻╸╺╹╻", "__▄▄██.-*─│┌┐└┘├┤┬┴──││")
"""The Linux console's font has half and whole blocks, but no eighths and no heavy lines."""

_ASCII = str.maketrans("▲◄►▼▁▂▃▄▅▆▇█▀·…−✓─│", '^<>v__..::##".~-*-|')


def has_unicode() -> bool:
    """False under a locale that was chosen and is not UTF-8. With none set, UTF-8 is the norm."""
    # Under the C locale Python switches itself to UTF-8, which says nothing about the terminal.
    chosen = os.environ.get("LC_ALL") or (os.environ.get("LANG") if sys.flags.utf8_mode else None)
    if chosen and "utf" not in chosen.lower():
        return False
    return sys.__stdout__ is None or sys.__stdout__.encoding.lower().startswith("utf")


def for_console(text: str) -> str:
    return text.translate(_CONSOLE)


def to_ascii(text: str) -> str:
    return text.translate(_ASCII).encode("ascii", "replace").decode()


def _look_alikes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return to_ascii(error.object[error.start : error.end]), error.end


codecs.register_error(LOOK_ALIKES, _look_alikes)
