"""How far each game has shown its tiles. This outlives the games, and is no cache."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui2048.storage.files import reason
from tui2048.storage.summary import Summary


class Sighting(NamedTuple):
    shown: int
    assisted: bool


class Seen:
    """Lines of `[tiles, id, shown, assisted]`, only ever appended. Any thread may use it.

    They are spread over 256 files, so that looking up one seed reads little.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._known: dict[str, dict[str, Sighting]] = {}
        self._files: dict[str, bytes] = {}
        self._parsed: dict[str, set[str]] = {}
        """For each file, the tiles whose lines are in `_known`."""
        self._unwritten: dict[str, bytes] = {}
        self.problem: str | None = None
        """Why a file could not be read."""

    def games(self, tiles: str) -> dict[str, Sighting]:
        """Each game that has had these tiles, by its id."""
        with self._lock:
            self._read(tiles[:2])
            self._parse(tiles)
            return dict(self._known.get(tiles, {}))

    def note(self, games: Iterable[Summary]) -> None:
        """A daily game is noted before its first move, so that it can be found by its seed."""
        games = [game for game in games if game.shown or game.daily]
        with self._lock:
            for name in {game.tiles[:2] for game in games}:
                self._read(name)
            for game in games:
                self._parse(game.tiles)
                if self._learn(game.tiles, game.id, game.shown, game.assisted):
                    line = json.dumps([game.tiles, game.id, game.shown, game.assisted]).encode()
                    name = game.tiles[:2]
                    # The line break comes first, to end any line that a full disk cut off.
                    self._unwritten[name] = self._unwritten.get(name, b"") + b"\n" + line
            self.save()

    def save(self) -> bool:
        """Write what is not written yet, and return whether that is everything."""
        with self._lock, suppress(OSError):
            if self._unwritten:
                self._folder.mkdir(parents=True, exist_ok=True)
            for name, lines in list(self._unwritten.items()):
                with (self._folder / name).open("ab") as file:
                    file.write(lines)
                self._files[name] = self._files.get(name, b"") + lines
                del self._unwritten[name]
        return not self._unwritten

    def _read(self, name: str) -> None:
        path = self._folder / name
        try:
            if path.stat().st_size != len(self._files.get(name, b"")):
                self._files[name], self._parsed[name] = path.read_bytes(), set()
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problem = f"{self._folder}: {reason(error)}"

    def _parse(self, tiles: str) -> None:
        parsed = self._parsed.setdefault(tiles[:2], set())
        if tiles not in parsed:
            parsed.add(tiles)
            for rest in self._files.get(tiles[:2], b"").split(f'["{tiles}",'.encode())[1:]:
                with suppress(ValueError, RecursionError):
                    match json.loads(b"[" + rest.partition(b"\n")[0]):
                        case [str(id), int(shown), bool(assisted)] if not set(id) & set("/\\\0"):
                            self._learn(tiles, id, shown, assisted)

    def _learn(self, tiles: str, id: str, shown: int, assisted: bool) -> bool:
        """Return whether this was news."""
        games = self._known.setdefault(tiles, {})
        before = games.get(id, Sighting(-1, False))
        games[id] = Sighting(max(shown, before.shown), assisted or before.assisted)
        return games[id] != before
