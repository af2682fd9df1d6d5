"""What can be said of an installed plugin without running it."""

from contextlib import suppress
from importlib import metadata
from typing import NamedTuple

from tui2048.plugin.manage.origins import Origin, origin_of
from tui2048.plugin.sources import Source
from tui2048.storage.paths import Paths


class Facts(NamedTuple):
    version: str
    summary: str
    origin: Origin | None


def facts_of(source: Source, paths: Paths) -> Facts:
    fields = {}
    if source.entry_point:
        with suppress(OSError, ValueError):
            fields = metadata.Distribution.at(source.entry_point.file.parent).metadata.json
    summary = "" if source.kind == "bundled" else fields.get("summary", "")
    origin = origin_of(source.path, paths) if source.path else None
    return Facts(str(fields.get("version", "")), str(summary), origin)
