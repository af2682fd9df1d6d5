"""One session of one player: what the gateway asks of a process, and how that process begins."""

import fcntl
import os
import re
import resource
import sys
import termios
import time
from collections.abc import Mapping
from threading import Thread
from typing import NamedTuple

from tui2048.render.glyphs import LOOK_ALIKES, has_unicode
from tui2048.server.log import report

REFUSED = os.EX_TEMPFAIL
"""The exit status after a refusal, which has been explained."""
OUT_OF_MEMORY = os.EX_OSERR
"""The exit status of a process that outgrew its share, and had no chance to say so."""

FROM_CLIENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
"""With TERM, all that a client may say of its environment."""

_OF_A_TERMINAL = re.compile("TERM|COLORTERM|NO_COLOR|TMUX|STY|COLUMNS|LINES|LANG|LC_.*|TEXTUAL.*")
_PLAIN_VALUE = re.compile(r"[\w.@+-]{1,64}", re.ASCII)
_MEMORY_POLL = 5


class Visit(NamedTuple):
    player: str
    """A hash of their key, or nothing for a guest."""
    address: str
    command: tuple[str, ...]
    """Nothing for the game."""
    environment: dict[str, str]
    notices: tuple[str, ...]


def terminal_description(term: str, sent: Mapping[str, str]) -> dict[str, str]:
    told = {name: sent[name] for name in FROM_CLIENT if name in sent} | {"TERM": term}
    told = {name: value for name, value in told.items() if _PLAIN_VALUE.fullmatch(value)}
    locales = [told.pop(name) for name in ("LC_ALL", "LC_CTYPE", "LANG") if name in told]
    if term and "TERM" not in told:
        told["TERM"] = "dumb"
    return told | ({"LC_ALL": locales[0]} if locales else {})


def drop_own_terminal() -> None:
    """The operator's terminal and time zone are nothing to do with any player."""
    for name in list(filter(_OF_A_TERMINAL.fullmatch, os.environ)):
        del os.environ[name]
    # A client's locale must not change how an engine's process spells paths.
    os.environ |= {"TZ": "UTC", "PYTHONUTF8": "1"}
    time.tzset()


def begin(visit: Visit, stream: int) -> None:
    """Make `stream` this process's input and output. Standard error stays the operator's."""
    os.setsid()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if os.isatty(stream):
        fcntl.ioctl(stream, termios.TIOCSCTTY, 0)
    os.dup2(stream, 0)
    os.dup2(stream, 1)
    os.close(stream)
    os.environ |= visit.environment
    sys.stdin = os.fdopen(0, encoding="utf-8", errors="replace", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors=LOOK_ALIKES, closefd=False)
    sys.__stdin__, sys.__stdout__ = sys.stdin, sys.stdout  # type: ignore[misc]
    if not has_unicode():
        sys.stdout.reconfigure(encoding="ascii", errors=LOOK_ALIKES)


def watch_memory(mib: int, who: str) -> None:
    """End this process if it outgrows its share. A hard limit would bind its engines too."""

    def watch() -> None:
        unit = 1 if sys.platform == "darwin" else 1 << 10
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= mib << 20:
            time.sleep(_MEMORY_POLL)
        report(f"{who}: over the limit of {mib} MiB of memory")
        os._exit(OUT_OF_MEMORY)

    Thread(target=watch, daemon=True).start()
