"""Running pip and git."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.manage.progress import Say


def run(
    name: str, command: Sequence[str], environment: Mapping[str, str], folder: Path, show: Say
) -> None:
    """It has no terminal to ask questions on, and nothing that it starts outlives this call."""
    with subprocess.Popen(
        command,
        env={**environment, "GIT_TERMINAL_PROMPT": "0"},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as program:
        try:
            cause = _relay(program.stdout or (), show)
            status = program.wait()
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(program.pid, signal.SIGKILL)
            program.kill()
            program.wait()
    if status:
        raise Problem(f"{name} failed: {cause or f'status {status}'}")


def _relay(output: Iterable[str], show: Say) -> str:
    """Show the output, and return the line that best says why it failed, should it have."""
    error = fatal = line = ""
    crashed = False
    for line in filter(None, map(str.rstrip, output)):
        if crashed := crashed or line == "ERROR: Exception:":
            error = line  # Of a traceback, only the last line means anything to a player.
        else:
            show(line)
            if line.lower().startswith("error: ") and "for help visit" not in line:
                error = line.partition(" ")[2]
            elif line.startswith(("fatal: ", "ssh: ")):  # git's first names the cause.
                fatal = fatal or line.partition(" ")[2]
    return fatal or error or line
