"""Running a module in a fresh copy of the game's Python."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def running(*arguments: object, scratch: Path, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """The process imports nothing from the current directory, and does not outlive the block."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(entry for entry in entries if Path(entry).is_absolute()),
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
