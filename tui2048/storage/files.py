"""Reading and replacing whole files."""

import errno
import os
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tui2048.core.text import Problem

Stamp = tuple[int, int, int]
"""A file's size, and when its content and its inode last changed. No program can set the last."""


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def look_at(path: Path) -> Stamp | None:
    try:
        return stamp_of(path.stat())
    except OSError:
        return None


def restamp(path: Path) -> None:
    """Give a file a new stamp, and keep the times that people see."""
    with suppress(OSError):
        status = path.stat()
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of a file in front of whatever goes wrong with it."""
    try:
        yield
    except Problem as problem:
        raise Problem(f"{source}: {problem}") from None
    except OSError as error:
        raise Problem(f"{source}: {reason(error)}") from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        shown = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise Problem(f"larger than the limit of {shown}")


def read_limited(path: Path, limit: int) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Problem("not a regular file")
    check_size(status.st_size, limit)
    return path.read_bytes()


def replace_file(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Write atomically: a reader finds the old content or the new, never a part."""
    # Write through a link, which is how dotfiles are often kept. `resolve` would raise
    # RuntimeError on a loop of them.
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # The file is new, or its file system has no modes.
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(content)
            if durable:
                file.flush()
                sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync(descriptor: int) -> None:
    """Wait until a file is on the disk itself. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Network file systems refuse it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def lock(file: BinaryIO, patience: float) -> None:
    """Wait briefly for the lock: its holder only appends a line, unless it has been stopped."""
    if sys.platform == "win32":
        return None
    import fcntl

    deadline = time.monotonic() + patience
    while True:
        try:
            return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                raise OSError(errno.EAGAIN, "another process has the game locked") from None
            time.sleep(0.001)
        except OSError:
            return None  # Some network file systems have no locks; saving matters more.
