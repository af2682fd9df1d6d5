"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`.

Only the module of the command in use is imported, and none but the full screen imports Textual.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from tui2048.cli.common import warn
from tui2048.core.text import Problem, look_up
from tui2048.plugin.sources import trusted_path
from tui2048.render.glyphs import LOOK_ALIKES, has_unicode
from tui2048.storage.files import reason

COMMANDS = {
    "show": "print a game's board and score",
    "games": "list every game",
    "stats": "print statistics for each variant",
    "replay": "step through a game",
    "review": "find the moves of a game that mattered",
    "puzzles": "find the best move, also where you missed it",
    "export": "write a game's log to standard output",
    "import": "check and store a game from here or elsewhere",
    "hint": "print the best move in a position",
    "analyse": "try moves in any position, with the advice in view",
    "bench": "measure an engine over many games",
    "tables": "list, build or remove the tables that engines need",
    "plugins": "list, install, remove or write plugins",
    "serve": "let others play here over ssh, with a leaderboard",
    "paths": "print where files are kept",
}

_PIPE_CLOSED, _TERMINAL_LOST = 141, 129
"""The statuses that SIGPIPE and SIGHUP would give."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


def main(argv: Sequence[str] | None = None) -> int:
    sys.path[:] = trusted_path()
    _open_closed_streams()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if has_unicode() else "ascii", errors=LOOK_ALIKES)
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        print(end="", flush=True)
    except Problem as problem:
        return _fail(problem)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _drop_output()
        return _PIPE_CLOSED
    except OSError as error:
        return _fail(f"{error.filename}: {reason(error)}" if error.filename else reason(error))
    return status


def _open_closed_streams() -> None:
    """Or else `print` sends warnings to standard output, and a log could get a stream's number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, errors="replace"))  # noqa: SIM115


def _fail(cause: object) -> int:
    with suppress(OSError):
        sys.stdout.flush()
    try:
        warn(cause)
    except OSError as error:
        return _TERMINAL_LOST if error.errno == errno.EIO else 1
    finally:
        _drop_output()
    return 1


def _drop_output() -> None:
    """Python flushes once more on its way out, and would complain of a stream that has failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
