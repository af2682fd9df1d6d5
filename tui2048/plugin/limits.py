"""How long a plugin may take to load, and the memory of those that took too long.

Only a limit that really ran out is remembered, so a start that is killed marks no plugin.
"""

import os
import shlex
import time
import zlib
from contextlib import suppress
from importlib import util
from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import Problem, quote
from tui2048.plugin.sources import Source
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.files import look_at
from tui2048.storage.paths import Paths

VARIABLE = "TUI2048_LOAD_SECONDS"
START_SECONDS = 5
MAX_SECONDS = 60
"""The most that a slow plugin is given, unless the variable says otherwise."""

_SKIP_SECONDS = 24 * 3600
"""A hang may have been the machine's fault, so it is not held against a plugin for ever."""


class _Record(NamedTuple):
    seconds: float = 0
    """How long the plugin needs, or was given before it counted as hung."""
    hung_at: float = 0
    version: int = 0


class LoadLimits:
    fresh = False
    """Whether to load in a new Python, which has imported nothing that this one has."""

    def __init__(self, paths: Paths, seconds: float = START_SECONDS) -> None:
        self._folder, self._seconds = paths.cache / "plugins", seconds

    def seconds_for(self, source: Source) -> float:
        """Raise `Problem` if the plugin is to be skipped."""
        record = self._read(source)
        recent = 0 <= time.time() - record.hung_at < _SKIP_SECONDS
        if recent and record.version == code_version(source):
            raise _skipped(source, record.seconds)
        if written := os.environ.get(VARIABLE):
            if not (written.isdecimal() and len(written) < 10):
                raise Problem(f"{VARIABLE}: expected a whole number, got {quote(written)}")
            return int(written)
        return max(self._seconds, min(record.seconds, MAX_SECONDS))

    def loaded(self, source: Source, took: float) -> None:
        """A plugin that is slow but sound gets the time that it needs."""
        if 2 * took > START_SECONDS:
            self._write(source, _Record(2 * took))
        else:
            with suppress(OSError):
                self._file(source).unlink()

    def hung(self, source: Source, seconds: float) -> Problem:
        """Skip the plugin from now on, and return what to tell the player."""
        self._write(source, _Record(seconds, time.time(), code_version(source)))
        return _skipped(source, seconds)

    def try_again(self, source: Source) -> None:
        if (record := self._read(source)).hung_at:
            self._write(source, _Record(2 * record.seconds))

    def _file(self, source: Source) -> Path:
        """One for each plugin, so that two terminals do not write over each other's."""
        return self._folder / str(zlib.crc32(source.name.encode()))

    def _read(self, source: Source) -> _Record:
        return _Record(*read_cache(self._file(source)) or ())

    def _write(self, source: Source, record: _Record) -> None:
        write_cache(self._file(source), record)


def too_slow(seconds: float) -> str:
    return f"loading it took over {seconds:.0f} s"


def _skipped(source: Source, seconds: float) -> Problem:
    return Problem(
        f"{too_slow(seconds)}, so it is skipped until it changes; "
        f"`tui2048 plugins enable {shlex.quote(source.name)}` tries it again"
    )


def code_version(source: Source) -> int:
    """A number that changes when the plugin's code is edited or installed again."""
    places = [source.path] if source.path else []
    if point := source.entry_point:
        places.append(point.file)
        if source.path and (link := source.path / point.package).is_symlink():
            places.append(link)  # It was installed with -e.
        with suppress(ImportError, ValueError):
            # An editable install keeps its code elsewhere. Finding it runs none of it.
            if not source.path and (spec := util.find_spec(point.package)):
                places += map(Path, spec.submodule_search_locations or [str(spec.origin)])
    files = [file for place in places for file in sorted(place.rglob("*.py")) or [place]]
    return zlib.crc32(ascii([(file, look_at(file)) for file in files]).encode())
