"""Where each plugin came from, so that it can be fetched again."""

import json
import os
import re
import zlib
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tui2048.plugin.sources import DEPENDENCIES
from tui2048.storage.files import replace_file
from tui2048.storage.paths import Paths


class Origin(NamedTuple):
    source: str
    """As `plugins install` takes it, from any folder."""
    follow: bool = False
    """Whether it was installed with -e."""
    checksum: int | None = None
    """Of what was installed, unless that is a package, which may write to its own folder."""

    @property
    def shown(self) -> str:
        """Without the password or token that a URL may hold."""
        return re.sub(r"(https?://)[^/]*@", r"\1", self.source)


def origin_of(installed: Path, paths: Paths) -> Origin | None:
    with suppress(OSError, ValueError, TypeError):
        origin = Origin(**json.loads(_record(installed, paths).read_bytes()))
        if isinstance(origin.source, str):
            return origin
    return None


def remember(installed: Path, origin: Origin, paths: Paths) -> None:
    record = _record(installed, paths)
    record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(record, json.dumps(origin._asdict()).encode())


def forget(installed: Path, paths: Paths) -> None:
    with suppress(OSError):
        (record := _record(installed, paths)).unlink()
        record.parent.rmdir()


def checksum(path: Path) -> int:
    if path.is_symlink():
        return zlib.crc32(os.fsencode(path.readlink()))
    if not path.is_dir():
        return zlib.crc32(path.read_bytes())
    own = sorted(each for each in path.iterdir() if each.name not in (DEPENDENCIES, "__pycache__"))
    return zlib.crc32(ascii([(each.name, checksum(each)) for each in own]).encode())


def installers_record(package: metadata.Distribution, inner: str = "") -> str:
    """The URL that pip or uv noted for a package (PEP 610), or for a folder `inner` of it."""
    with suppress(ValueError, KeyError):
        noted = json.loads(package.read_text("direct_url.json") or "")
        url: str = noted["url"]
        folder = "/".join(filter(None, (noted.get("subdirectory"), inner)))
        if "vcs_info" in noted:
            url = f"git+{url}@{noted['vcs_info']['commit_id']}" if inner else f"git+{url}"
            return url + f"#subdirectory={folder}" * bool(folder)
        return f"{url}/{folder}" if "dir_info" in noted and folder else url
    return ""


def local_path(url: str) -> Path | None:
    return Path(url2pathname(urlsplit(url).path)) if url.startswith("file:") else None


def _record(installed: Path, paths: Paths) -> Path:
    return paths.data / "origins" / f"{installed.parent.name}-{installed.name}.json"
