"""Where a log waits for the next start, if the folder of games would not take it."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from tui2048.storage.files import replace_file
from tui2048.storage.ids import short_hash
from tui2048.storage.paths import LOG_SUFFIX, Paths

_PLACES = ("/var/tmp", "/dev/shm")
"""The first outlasts a restart. The second is memory, so it has room when every disk is full."""


def put_aside(paths: Paths, id: str, content: bytes, *, durable: bool) -> Path | None:
    """Write the log to the first place that takes it."""
    for folder in _folders(paths):
        with suppress(OSError):
            folder.mkdir(mode=0o700, exist_ok=True)
            if _is_ours(folder):
                path = folder / f"{id}.{short_hash(content)}{LOG_SUFFIX}"
                if durable or not path.exists():  # Its name follows from its content.
                    replace_file(path, content, durable=durable)
                return path
        tidy(folder)
    return None


def waiting(paths: Paths) -> list[tuple[str, Path]]:
    """The id and the file of each log that was put aside, oldest first."""
    found: list[tuple[float, Path]] = []
    for folder in _folders(paths):
        with suppress(OSError):
            if _is_ours(folder):
                found += [(path.stat().st_mtime, path) for path in folder.glob(f"*{LOG_SUFFIX}")]
    return [(path.stem.rsplit(".", 1)[0], path) for _, path in sorted(found)]


def tidy(folder: Path) -> None:
    """Remove the folder if it is empty."""
    with suppress(OSError):
        folder.rmdir()


def _folders(paths: Paths) -> list[Path]:
    name = f"tui2048-unsaved-{short_hash(os.fsencode(paths.games))}"
    named = os.environ.get("TEMP" if sys.platform == "win32" else "TMPDIR")
    return [Path(place, name) for place in dict.fromkeys((named, *_PLACES)) if place]


def _is_ours(folder: Path) -> bool:
    """Anyone can make a folder of this name in a shared place."""
    status = folder.lstat()
    return stat.S_ISDIR(status.st_mode) and (
        sys.platform == "win32" or status.st_uid == os.getuid()
    )
