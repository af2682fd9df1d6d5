"""Summaries of the stored games, cached in two files so that play reads only a small one.

The *front* holds the games that `essentials` picks. The *archive* holds them all.
"""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tui2048.core.text import Problem
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.copies import find_copies
from tui2048.storage.entries import (
    Entry,
    Survey,
    from_cache,
    games_in,
    read_archive,
    stored_ids,
    write_archive,
)
from tui2048.storage.files import Stamp, look_at
from tui2048.storage.listing import PAGE, Listing, essentials, latest_possible_time, recency
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.seen import Seen
from tui2048.storage.summary import Summary

_CHECKPOINT_SECONDS = 3
"""How often a long count is cached, so that quitting does not waste it."""


class Index:
    """Any thread may use it. Every log that it folds is noted in `seen`."""

    def __init__(self, paths: Paths, seen: Seen) -> None:
        self._paths, self._seen = paths, seen
        self._front_file = paths.cache / "front.json"
        self._archive_file = paths.cache / "summaries.json"
        self._lock, self._counting = threading.RLock(), threading.Lock()
        self._front: dict[str, Entry] = {}
        self._folder: Stamp | None = None
        """The folder's stamp when every game in it was known. Adding a file changes it."""
        self._loaded: Stamp | None = None
        self._written: tuple[Stamp | None, dict[str, Entry]] = (None, {})
        self._deleted: set[str] = set()

    def glance(self, budget: float) -> Listing:
        """At most about a page of games, folding at most `budget` bytes of logs."""
        with self._lock:
            self._load()
            ids, problems = self._ids(PAGE + 1)
            few = len(ids) <= PAGE
            survey = self._survey(ids if few else self._front, budget)
            known = few or self._folder == look_at(self._paths.games)
            return self._conclude(survey.entries, problems)._replace(
                complete=few and not survey.stale, representative=known and not survey.stale
            )

    def listing(self) -> Listing:
        with self._counting:
            folder = look_at(self._paths.games)
            with self._lock:
                self._load()
                self._deleted.clear()
                front = dict(self._front)
            ids, problems = self._ids()
            archive = read_archive(self._archive_file)
            survey = Survey(self._paths, ids, archive | front)
            self._count(survey)
            entries = survey.entries
            with self._lock:  # Play went on meanwhile.
                self._load()
                changed = [id for id, entry in self._front.items() if entry != front.get(id)]
                entries |= self._survey(changed, 0).entries
                for id in self._deleted:
                    entries.pop(id, None)
                if self._folder != look_at(self._paths.games) and not problems:
                    self._folder = folder
                listing = self._conclude(entries, problems)
                front = dict(self._front)
            if any(id not in front and archive.get(id) != entries[id] for id in entries):
                write_archive(self._archive_file, entries)
            return listing

    def summaries(self, ids: Iterable[str]) -> Listing:
        """Just these games."""
        with self._lock:
            return self._list(self._survey(ids, math.inf).entries, [])

    def remember(self, log: GameLog) -> None:
        """Take what is known of `log`, so that nobody has to fold it again."""
        if log.saved and log.stamp:
            game = Summary.of(log)
            with self._lock:
                self._load()
                self._front[log.id] = Entry(log.stamp, game)
                self._deleted.discard(log.id)
                if game.damaged:
                    self._take([game])

    def forget(self, id: str) -> None:
        with self._lock:
            self._front.pop(id, None)
            self._deleted.add(id)

    @contextmanager
    def adding(self) -> Iterator[None]:
        """Around the writing of a log that will be remembered, and so is no stranger."""
        with self._lock:
            self._load()
            before = look_at(self._paths.games)
            yield
            if before and self._folder == before:
                self._folder = look_at(self._paths.games)

    def save(self) -> None:
        with self._lock:
            if (self._folder, self._front) != self._written:
                self._written = (self._folder, dict(self._front))
                write_cache(self._front_file, self._written)
                self._loaded = look_at(self._front_file)

    def _load(self) -> None:
        """Add what other terminals have put in the front."""
        stamp = look_at(self._front_file)
        if stamp != self._loaded:
            self._loaded = stamp
            folder, rows = read_cache(self._front_file) or (None, {})
            self._written = (folder and tuple(folder), from_cache(rows))
            self._folder = self._written[0]
            self._front |= self._written[1]

    def _ids(self, most: int | None = None) -> tuple[list[str], list[str]]:
        try:
            return stored_ids(self._paths, most), []
        except Problem as problem:
            return [], [str(problem)]

    def _survey(self, ids: Iterable[str], budget: float) -> Survey:
        survey = Survey(self._paths, ids, self._front)
        self._take(list(survey.fold(budget)))
        return survey

    def _take(self, games: list[Summary]) -> None:
        self._seen.note(games)
        if any(game.damaged for game in games):
            self._folder = None  # A best may have passed to a game that is not in the front.

    def _count(self, survey: Survey) -> None:
        due, folded = time.monotonic() + _CHECKPOINT_SECONDS, []
        for game in survey.fold():
            folded.append(game)
            if time.monotonic() > due:
                self._seen.note(folded)
                write_archive(self._archive_file, survey.entries)
                due, folded = time.monotonic() + _CHECKPOINT_SECONDS, []
        self._seen.note(folded)

    def _list(self, entries: dict[str, Entry], problems: list[str]) -> Listing:
        games, now = games_in(entries), latest_possible_time()
        copies = find_copies(games, self._paths)
        games = [game for game in games if game.id not in copies]
        games.sort(key=lambda g: recency(g, entries[g.id].stamp[1] / 1e9, now), reverse=True)
        faulty = sorted(id for id, entry in entries.items() if isinstance(entry.game, str))
        problems = problems + [f"{self._paths.log(id)}: {entries[id].game}" for id in faulty]
        return Listing(games, problems, True, copies)

    def _conclude(self, entries: dict[str, Entry], problems: list[str]) -> Listing:
        """List the entries, and make a new front of them."""
        listing = self._list(entries, problems)
        kept = essentials(listing.games)
        kept.update([id for id, fuller in listing.copies.items() if fuller in kept][:PAGE])
        kept.update([id for id, entry in entries.items() if isinstance(entry.game, str)][:PAGE])
        self._front = {id: entries[id] for id in kept}
        self.save()
        return listing
