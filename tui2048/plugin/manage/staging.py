"""Changing the plugins and themes folders all at once, or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = ".staging-"
_ABANDONED_AFTER = 24 * 3600
"""A stage that is this many seconds old was left by a process that was killed outright."""


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    folder = TemporaryDirectory(prefix=_PREFIX, dir=inside, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        try:
            folder.cleanup()
        finally:  # Again, in case it was the cleaning that was interrupted.
            folder.cleanup()


@contextmanager
def stage_in(folder: Path) -> Iterator[Path]:
    """A hidden place to work, from which a rename reaches `folder`. It is deleted afterwards."""
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for stage in folder.glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if stage.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                    shutil.rmtree(stage)
        with scratch_folder(folder) as stage:
            yield stage
    finally:
        with suppress(OSError):  # Only empty folders go.
            for path in created:
                path.rmdir()


def swap_in(staged: Path, destination: Path) -> None:
    """Put `staged` at `destination`. What was there is lost only if that succeeds."""
    older = staged.with_name(".older")
    try:
        # A rename replaces only a file, and only with a file.
        if os.path.lexists(destination) and (destination.is_dir() or staged.is_dir()):
            destination.rename(older)
        staged.replace(destination)
    finally:
        if os.path.lexists(older) and not os.path.lexists(destination):
            older.rename(destination)
    _forget_bytecode(destination.parent)


def discard(path: Path) -> None:
    """Delete a file, a link or a folder, so that no game ever finds half of it."""
    with stage_in(path.parent) as stage:
        path.rename(stage / path.name)
    _forget_bytecode(path.parent)


def _forget_bytecode(folder: Path) -> None:
    # Python would reuse it for a new file of the same size that was written in the same second.
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
