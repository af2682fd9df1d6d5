"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`.

Only the module of the command in use is imported, and none but the full screen imports Textual.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from tui2048.cli.common import warn
from tui2048.core.text import Problem, look_up
from tui2048.plugin.sources import trusted_path
from tui2048.render.glyphs import LOOK_ALIKES, has_unicode

COMMANDS = {
    "show": "print a game's board and score",
    "games": "list every game",
    "stats": "print statistics for each variant",
    "replay": "step through a game",
    "review": "grade every move of a game",
    "export": "write a game's log to standard output",
    "import": "check and store an exported game",
    "hint": "print the best move in a position",
    "bench": "measure an engine over many games",
    "plugins": "list, install, remove or write plugins",
    "paths": "print where files are kept",
}

_READER_GONE: dict[int | None, int] = {errno.EPIPE: 141, errno.EIO: 129}
"""The statuses that SIGPIPE and SIGHUP would give, for a closed pipe and a lost terminal."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


def main(argv: Sequence[str] | None = None) -> int:
    sys.path[:] = trusted_path()
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115 (it was closed for us)
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if has_unicode() else "ascii", errors=LOOK_ALIKES)
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        print(end="", flush=True)
    except Problem as problem:
        warn(problem)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more on its way out.
        if error.errno not in _READER_GONE:
            warn(error)
        return _READER_GONE.get(error.errno, 1)
    return status


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if words and not words[0].startswith("-"):
        summary = look_up(COMMANDS, words[0], "command")
        name = words.pop(0).strip().lower()
        parser = _Parser(prog=f"tui2048 {name}", description=f"{summary.capitalize()}.")
    else:
        name = "play"
        listing = "".join(f"\n  {command:<9} {summary}" for command, summary in COMMANDS.items())
        parser = _Parser(
            prog="tui2048",
            description="2048 for the terminal. With no option, the last game resumes.",
            epilog=f"commands (each has its own --help):{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"tui2048.cli.{'import_' if name == 'import' else name}")
    command.configure(parser)
    status: int | None = command.run(parser.parse_args(words))
    return status or 0
