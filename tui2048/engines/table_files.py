"""Writing an engine's table so that it appears whole or not at all. This runs in the worker."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from tui2048.core.text import Problem, clean, quote
from tui2048.plugin.api import Table
from tui2048.plugin.tables import summary_path
from tui2048.storage.files import naming

_PART = ".part"
_MAX_SUMMARY_LENGTH = 300

_SWEEPER = ["/bin/sh", "-c", 'read _; rm -f -- "$@"', "sh"]
"""Deletes files when its input closes, which happens even if this process is killed."""


def write_table(table: Table, path: Path) -> Generator[float, None, None]:
    """Yield the share that is done. If another game finishes the same table first, stop."""
    folder = path.parent
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        sweep(folder)
        if (free := shutil.disk_usage(folder).free / 1e6) < table.megabytes:
            raise Problem(f"it needs {table.megabytes:,.0f} MB, and {free:,.0f} MB are free")
        with _part_file(folder) as (file, part):
            for share in _write_and_summarise(table, file, path):
                if not isinstance(share, int | float):
                    raise Problem(f"write: expected a share from 0 to 1, got {quote(share)}")
                if path.exists():
                    return
                yield min(max(0.0, float(share)), 1.0)
            file.flush()
            os.fsync(file.fileno())
            part.replace(path)


def _write_and_summarise(table: Table, file: BinaryIO, path: Path) -> Iterator[float]:
    if summary := (yield from table.write(file)):
        summary_path(path).write_text(clean(summary, _MAX_SUMMARY_LENGTH), "utf-8")


def read_at_once(table: Table, path: Path) -> None:
    """Build a small table and have it read. Where the cache cannot be written, it is not kept."""
    try:
        list(write_table(table, path))
    except Problem:
        with TemporaryDirectory() as folder:
            list(write_table(table, path := Path(folder, path.name)))
            table.read(path)
    else:
        table.read(path)


def sweep(folder: Path) -> None:
    """Delete the parts that no build holds, such as one that a power cut left."""
    for part in folder.glob(f"*{_PART}"):
        with suppress(OSError), part.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            part.unlink()


@contextmanager
def _part_file(folder: Path) -> Iterator[tuple[BinaryIO, Path]]:
    new = folder / os.urandom(8).hex()
    part = new.with_suffix(_PART)
    # In a session of its own, so that it outlives the killing of this one.
    sweeper = subprocess.Popen(
        [*_SWEEPER, new, part], stdin=subprocess.PIPE, start_new_session=True
    )
    with sweeper, new.open("x+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        new.rename(part)  # Only now, or another game's `sweep` could take it.
        yield file, part
