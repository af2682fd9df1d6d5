"""Reading and replacing whole files."""

import os
import stat
import threading
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tui2048.core.text import Problem

MAX_TOML_BYTES = 256 << 10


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


def read_toml(path: Path) -> dict[str, Any]:
    """Read a file that people edit. Its top-level keys come back in lower case."""
    try:
        table = tomllib.loads(read_limited(path, MAX_TOML_BYTES).decode("utf-8-sig"))
    except Problem:
        raise
    except UnicodeDecodeError:
        raise Problem("not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"not valid TOML: {error}") from None
    return {key.lower(): value for key, value in table.items()}


def replace_file(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Write atomically: a reader finds the old content or the new, never a part."""
    path = path.resolve()  # Write through a link, which is how dotfiles are often kept.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
