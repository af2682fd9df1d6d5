"""Finding where a plugin's process crashed or is stuck, when it can no longer say so itself.

`faulthandler` needs neither a sound interpreter nor the GIL. It writes in place of the reply.
"""

import faulthandler
import os
import re
import signal
from contextlib import suppress
from pathlib import Path

import pluggy

from tui2048.plugin import debug
from tui2048.plugin.guard import describe_place


def arm(replies: int) -> None:
    """In the plugin's process."""
    faulthandler.enable(replies, all_threads=False)
    faulthandler.register(signal.SIGUSR2, replies, all_threads=False)


def request(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGUSR2)


def place_in(dump: bytes) -> str:
    """The last line of the plugin's own that ran, if `dump` is a stack."""
    text = dump[: 1 << 16].decode(errors="replace")
    frames = re.findall(r'^  File "([^<].*)", line (\d+) in ', text, re.MULTILINE)
    if frames:
        debug.write(text)
    own: list[tuple[str, str]] = []
    for file, line in frames:  # From the innermost, out to the game's call of the plugin.
        if Path(file).is_relative_to(Path(__file__).parents[2]):
            if own:
                break
        elif not _is_library(Path(file)):
            own.append((file, line))
    for file, line in own:
        if Path(file).is_relative_to(Path(own[-1][0]).parent):
            return describe_place(file, int(line))
    return ""


def _is_library(file: Path) -> bool:
    """Whether it is pluggy's, or the standard library's."""
    standard = file.is_relative_to(Path(re.__file__).parents[1])
    return file.parent == Path(pluggy.__file__).parent or (
        standard and "site-packages" not in file.parts
    )
