"""Running a module in a fresh copy of the game's Python."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tui2048.plugin.sources import trusted_environment


@contextmanager
def running(*arguments: object, scratch: Path, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """The process imports nothing from the current directory, and does not outlive the block."""
    environment = trusted_environment() | {
        "PIP_REQUIRE_VIRTUALENV": "0",
        "TMPDIR": str(scratch),  # So that what it leaves when it is killed goes with `scratch`.
    }
    with subprocess.Popen(
        [sys.executable, "-P", *map(str, arguments)],
        env=environment,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        errors="replace",
        **options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
            process.wait()
