"""What is known of each file in the folder of games, and finding out what is not."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tui2048.core.text import Problem
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.files import Stamp, naming, reason, stamp_of
from tui2048.storage.log import GameLog
from tui2048.storage.paths import LOG_SUFFIX, Paths
from tui2048.storage.summary import Summary


class Entry(NamedTuple):
    stamp: Stamp
    game: Summary | str
    """Or why the file is no game."""


_PIECE = 500

_PASSING: Stamp = (0, 0, 0)
"""Matches no file, so that an error which may pass is tried again."""


def from_cache(rows: Mapping[str, Any]) -> dict[str, Entry]:
    return {
        id: Entry(tuple(stamp), game if isinstance(game, str) else Summary._make(game))
        for id, (stamp, game) in rows.items()
    }


def read_archive(path: Path) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for piece in read_cache(path) or ():
        entries |= from_cache(json.loads(piece))
    return entries


def write_archive(path: Path, entries: Mapping[str, Entry]) -> None:
    """In pieces, because no other thread runs, and so no key is played, while JSON is parsed."""
    rows = list(entries.items())
    pieces = (dict(rows[at : at + _PIECE]) for at in range(0, len(rows), _PIECE))
    write_cache(path, [json.dumps(piece, separators=(",", ":")) for piece in pieces])


def games_in(entries: Mapping[str, Entry]) -> list[Summary]:
    return [entry.game for entry in entries.values() if not isinstance(entry.game, str)]


def stored_ids(paths: Paths, most: int | None = None) -> list[str]:
    with naming(paths.games):
        try:
            with os.scandir(paths.games) as files:
                names = (file.name for file in files)
                logs = (name for name in names if name.endswith(LOG_SUFFIX) and name[0] != ".")
                return [name.removesuffix(LOG_SUFFIX) for name in islice(logs, most)]
        except FileNotFoundError:
            return []


class Survey:
    """The entries of these ids, each checked against its file."""

    def __init__(self, paths: Paths, ids: Iterable[str], known: Mapping[str, Entry]) -> None:
        self._paths = paths
        self.entries: dict[str, Entry] = {}
        """A stale one stays until its log is folded."""
        self.stale: dict[str, Stamp] = {}
        folder = f"{paths.games}{os.sep}"  # Making a Path would cost more than the system call.
        for id in ids:
            try:
                stamp = stamp_of(os.stat(folder + id + LOG_SUFFIX))  # noqa: PTH116
            except (FileNotFoundError, ValueError):
                continue
            except OSError as error:
                self.entries[id] = Entry(_PASSING, reason(error))
                continue
            if entry := known.get(id):
                self.entries[id] = entry
            if entry is None or entry.stamp != stamp:
                self.stale[id] = stamp

    def fold(self, budget: float = math.inf) -> Iterator[Summary]:
        """Fold and yield the stale logs that fit in `budget` bytes, the latest first."""
        for id, stamp in sorted(self.stale.items(), key=lambda item: -item[1][1]):
            if stamp[0] <= budget:
                budget -= stamp[0]
                del self.stale[id]
                try:
                    game = Summary.of(GameLog.read(self._paths, id))
                except FileNotFoundError:
                    self.entries.pop(id, None)
                except OSError as error:
                    self.entries[id] = Entry(_PASSING, reason(error))
                except Problem as problem:
                    self.entries[id] = Entry(stamp, str(problem))
                else:
                    self.entries[id] = Entry(stamp, game)
                    yield game
