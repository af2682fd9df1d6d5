"""The folder of games."""

from __future__ import annotations

import math
import os
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from tui2048.core.events import Started
from tui2048.core.text import Problem, quote
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.codec import encode
from tui2048.storage.files import naming
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.summary import Summary
from tui2048.storage.sync import Syncer

_SUFFIX = ".jsonl"
_RECOVERED = "r"
"""Added to the id of a damaged log, to name the copy of its sound part that play goes on in."""

QUICK = 256 << 10
"""How many bytes of logs can be folded without the player noticing."""


class Listing(NamedTuple):
    games: list[Summary]
    """Most recently played first."""
    problems: list[str]
    complete: bool


def short_hash(content: bytes) -> str:
    return blake2b(content, digest_size=5).hexdigest()


def game_id(started: Started) -> str:
    """The same for a game wherever it is stored, so that an import can find its twin."""
    return short_hash(encode(replace(started, imported=False)))


class Library:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._index = paths.cache / "summaries.json"
        self.syncer = Syncer(paths.last_game)

    def path(self, id: str) -> Path:
        return self._paths.games / f"{id}{_SUFFIX}"

    def draft(self, id: str, content: bytes) -> GameLog:
        """A log that is not on disk until it is saved."""
        return GameLog(self.path(id), self.snapshot_path(id), content, stored=False)

    def create(self, started: Started) -> GameLog:
        while os.path.lexists(self.path(game_id(started))):
            started = replace(started, time=round(started.time + 0.001, 3))
        return self.draft(game_id(started), encode(started))

    def read(self, id: str) -> GameLog:
        """Read a log, changing nothing in it."""
        with naming(self.path(id)):
            return GameLog.read(self.path(id), self.snapshot_path(id))

    def recover(self, damaged: GameLog) -> GameLog:
        """The game that carries on from the sound part of a damaged log, which stays as it is."""
        id = damaged.id + _RECOVERED
        if self.path(id).exists():
            return self.read(id)
        return self.draft(id, damaged.content())

    def last_id(self) -> str | None:
        """The game played last, which may since have gone missing."""
        with suppress(OSError):
            id = os.fsdecode(self._paths.last_game.read_bytes()).strip()
            if id and id.isprintable() and id == Path(id).name:
                return id
        files = self._files()
        return max(files, key=lambda id: files[id][1], default=None)

    def find(self, wanted: str | None) -> str:
        """The id that starts with `wanted`, or without it the game played last."""
        if wanted is None:
            if id := self.last_id():
                return id
            raise Problem("no game has been played yet")
        ids = sorted(self._files())
        found = [id for id in ids if id == wanted] or [
            id for id in ids if id.lower().startswith(wanted.lower())
        ]
        if not found:
            raise Problem(f"no game {quote(wanted)}; 'tui2048 games' lists them")
        if len(found) > 1:
            raise Problem(f"{quote(wanted)} fits {len(found)} games: {', '.join(found[:5])}")
        return found[0]

    def delete(self, id: str) -> None:
        """Delete a game, with the damaged log that it was recovered from."""
        with naming(self.path(id)):
            self.path(id).unlink(missing_ok=True)
        with suppress(OSError):
            self.snapshot_path(id).unlink()
        original = id.removesuffix(_RECOVERED)
        with suppress(Problem):
            if original != id and self.read(original).damage:  # It may have been repaired since.
                self.delete(original)

    def listing(self, budget: float = math.inf) -> Listing:
        """Every game. Logs that changed since they were cached are folded, up to `budget` bytes."""
        cached = read_cache(self._index) or {}
        files = self._files()
        index = {id: entry for id, entry in cached.items() if entry[0] == files.get(id)}
        stale = sorted(files.keys() - index.keys(), key=lambda id: -files[id][1])
        folded = 0
        for id in stale:
            size = files[id][0]
            if size <= budget:
                budget -= size
                with suppress(OSError):
                    index[id] = [files[id], self._summarise(id)]
                folded += 1
                if folded % 200 == 0:
                    write_cache(self._index, index)  # Quitting must not waste a long count.
        if folded or len(index) != len(cached):
            write_cache(self._index, index)
        entries = [entry for _, entry in index.values()]
        games = [Summary._make(entry) for entry in entries if not isinstance(entry, str)]
        games = [game for game in games if not (game.damaged and game.id + _RECOVERED in files)]
        games.sort(key=lambda game: (game.updated, game.id), reverse=True)
        problems = [entry for entry in entries if isinstance(entry, str)]
        return Listing(games, problems, complete=folded == len(stale))

    def remember(self, log: GameLog) -> None:
        """Cache what is known of `log`, so that nobody has to fold it again."""
        log.save_snapshot()
        with suppress(OSError):
            stamp = _stamp(log.path.stat())
            if log.saved and stamp[0] == log.size:
                index = read_cache(self._index) or {}
                if index.get(log.id, [None])[0] != stamp:
                    write_cache(self._index, index | {log.id: [stamp, Summary.of(log)]})

    def _summarise(self, id: str) -> Any:
        """A summary, or why there is none. An `OSError` may pass, so it is not cached."""
        try:
            return Summary.of(GameLog.read(self.path(id), self.snapshot_path(id)))
        except Problem as problem:
            return f"{self.path(id)}: {problem}"

    def snapshot_path(self, id: str) -> Path:
        return self._paths.cache / "snapshots" / f"{id}.json"

    def _files(self) -> dict[str, list[int]]:
        files = {}
        with suppress(OSError), os.scandir(self._paths.games) as entries:
            for entry in entries:
                if entry.name.endswith(_SUFFIX) and not entry.name.startswith("."):
                    with suppress(OSError):
                        files[entry.name.removesuffix(_SUFFIX)] = _stamp(entry.stat())
        return files


def _stamp(status: os.stat_result) -> list[int]:
    return [status.st_size, status.st_mtime_ns]
