"""The folder of games."""

from __future__ import annotations

import json
import os
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tui2048.core.events import Started
from tui2048.core.text import Problem, quote
from tui2048.storage import spare
from tui2048.storage.codec import encode
from tui2048.storage.entries import stored_ids
from tui2048.storage.files import look_at, naming, read_limited, replace_file, restamp
from tui2048.storage.fold import MAX_LOG_BYTES
from tui2048.storage.ids import RECOVERED, game_id, short_hash, tiles_id
from tui2048.storage.index import Index
from tui2048.storage.log import Diverged, GameLog, Outdated
from tui2048.storage.paths import Paths
from tui2048.storage.seen import Seen
from tui2048.storage.summary import Summary
from tui2048.storage.sync import Syncer

QUICK = 256 << 10
"""How many bytes of logs can be folded without the player noticing."""


class Library:
    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self.seen = Seen(paths.seen)
        self.index = Index(paths, self.seen)
        self.syncer = Syncer()
        self._spares: dict[GameLog, Path] = {}
        self._last: GameLog | None = None
        self._pointing = threading.Lock()

    # Finding games

    def last_id(self) -> str | None:
        """The game played last, which may since have gone missing."""
        with suppress(OSError):
            id = os.fsdecode(self.paths.last_game.read_bytes()).strip()
            if id and id.isprintable() and id == Path(id).name:
                return id
        written = {id: look_at(self.paths.log(id)) or (0, 0, 0) for id in stored_ids(self.paths)}
        return max(written, key=lambda id: written[id][1], default=None)

    def find(self, wanted: str | None) -> str:
        """The id that starts with `wanted`, or without it the game played last."""
        if wanted is None:
            if id := self.last_id():
                return self.index.glance(QUICK).copies.get(id, id)
            raise Problem("no game has been played yet")
        ids = stored_ids(self.paths)
        if wanted in ids:
            return wanted
        found = sorted(id for id in ids if id.lower().startswith(wanted.lower()))
        if len(found) > 1:
            copies = self.index.listing().copies
            found = sorted({copies.get(id, id) for id in found})
        if not found:
            raise Problem(f"no game {quote(wanted)}; 'tui2048 games' lists them")
        if len(found) > 1:
            raise Problem(f"{quote(wanted)} fits {len(found)} games: {', '.join(found[:5])}")
        return found[0]

    def with_tiles_of(self, started: Started) -> list[str]:
        """The ids that `seen` has for these tiles, once it has heard of every such log."""
        tiles, listing = tiles_id(started), self.index.glance(QUICK)
        # These were noted when they were folded, but `seen` may have been lost since.
        self.seen.note(game for game in listing.games if game.tiles == tiles)
        if not listing.representative:
            # Files were added behind our back. Only those that name the seed need folding.
            seeds = {json.dumps(started.seed, ensure_ascii=way).encode() for way in (True, False)}
            with suppress(Problem):
                ids = stored_ids(self.paths)
                self.index.summaries(id for id in ids if self._names_seed(id, seeds))
        return list(self.seen.games(tiles))

    def _names_seed(self, id: str, seeds: set[bytes]) -> bool:
        with suppress(OSError):
            if (path := self.paths.log(id)).is_file():
                with path.open("rb", buffering=0) as file:
                    start = file.read(16 << 10)
                return any(seed in start for seed in seeds)
        return False

    # Opening them

    def create(self, started: Started) -> GameLog:
        while os.path.lexists(self.paths.log(game_id(started))):
            started = replace(started, time=round(started.time + 0.001, 3))
        return GameLog(self.paths, game_id(started), encode(started))

    def read(self, id: str) -> GameLog:
        """Read a log, changing nothing in it."""
        path, sound = self.paths.log(id), False
        try:
            with naming(path):
                log = GameLog.read(self.paths, id)
            sound = not (log.damage or log.torn)
            return log
        finally:
            if not sound:
                restamp(path)  # A failing disk changes bytes but no stamp, so caches cannot tell.

    def recover(self, damaged: GameLog) -> GameLog:
        """The game that carries on from the sound part of a damaged log, which stays as it is."""
        log = GameLog(self.paths, damaged.id + RECOVERED, damaged.content())
        while True:
            try:
                with suppress(Outdated):
                    log.check_current()
                return log
            except Diverged:  # That is an earlier recovery, which went another way.
                log.rename(log.id + RECOVERED)

    def reclaim(self) -> list[GameLog]:
        """Store the logs that were put aside. Return those that still cannot be stored."""
        for id, path in spare.waiting(self.paths):
            with suppress(OSError, Problem):
                log = GameLog(self.paths, id, read_limited(path, MAX_LOG_BYTES))
                if any(other.id == id for other in self._spares):  # Two terminals each left one.
                    _set_apart(log)
                self._spares[log] = path
                self.save(log)
                self.seen.note([Summary.of(log)])
                self.make_last(log)
        return list(self._spares)

    # Changing them

    def save(self, log: GameLog) -> None:
        """Save `log`. If its file now holds another line of play, it gets a new id."""
        with self.index.adding():
            while True:
                try:
                    log.save()
                    break
                except Diverged:
                    _set_apart(log)
                    if log is self._last:
                        self.syncer.soon(self._point)
        self.index.remember(log)
        self.drop_spare(log)

    def put_aside(self, log: GameLog, *, durable: bool) -> Path | None:
        """Keep a log that cannot be saved where `reclaim` will find it."""
        path = spare.put_aside(self.paths, log.id, log.content(), durable=durable)
        if path and path != self._spares.get(log):
            self.drop_spare(log)
            self._spares[log] = path
        return path

    def drop_spare(self, log: GameLog) -> None:
        if path := self._spares.pop(log, None):
            with suppress(OSError):
                path.unlink()
            spare.tidy(path.parent)

    def delete(self, id: str) -> None:
        """Delete a game with its copies. A damaged log may hold more than we can read, so stays."""
        from shutil import rmtree  # Late, as it would slow the game's start.

        kin = {id, *(copy for copy, of in self.index.glance(QUICK).copies.items() if of == id)}
        for game in self.index.summaries([id]).games:
            self.seen.note([game])
            kin.update(self.seen.games(game.tiles))
        copies = [copy for copy, of in self.index.summaries(kin).copies.items() if of == id]
        for doomed in (*filter(self._is_sound, copies), id):
            with naming(self.paths.log(doomed)):
                self.paths.log(doomed).unlink(missing_ok=True)
            with suppress(OSError):
                self.paths.snapshot(doomed).unlink()
            rmtree(self.paths.reviews / doomed, ignore_errors=True)
            self.index.forget(doomed)
        self.seen.save()  # There may be room only now.

    def _is_sound(self, id: str) -> bool:
        with suppress(Problem):
            return not self.read(id).damage
        return False

    def make_last(self, log: GameLog, *, at_once: bool = True) -> None:
        """Make `log` the game to resume."""
        self._last = log
        if not (at_once and self._point()):
            self.syncer.soon(self._point)

    def _point(self) -> bool:
        with self._pointing, suppress(OSError):
            log, pointer = self._last, self.paths.last_game
            if log is None or not log.path.exists():
                return log is None or log.saved
            name = os.fsencode(log.id) + b"\n"
            if not (pointer.exists() and pointer.read_bytes() == name):
                replace_file(pointer, name)
            return True
        return False


def _set_apart(log: GameLog) -> None:
    """Give a second line of play an id of its own."""
    log.rename(short_hash(os.fsencode(log.id) + log.content()))
