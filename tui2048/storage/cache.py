"""Files that only save time. Any of them may be missing, damaged or impossible to write."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from tui2048.storage.files import replace_file

_VERSION = 5
"""Raise this when the shape of anything cached changes; older files then fail their checksum."""


def read_cache(path: Path) -> Any:
    """What `write_cache` stored, or None."""
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return json.loads(body) if checksum == _checksum(body) else None


def write_cache(path: Path, data: object) -> None:
    body = json.dumps(data, separators=(",", ":")).encode()
    with suppress(OSError):
        replace_file(path, _checksum(body) + b"\n" + body)


def _checksum(body: bytes) -> bytes:
    return b"%d" % zlib.crc32(body, _VERSION)
