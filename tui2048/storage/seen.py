"""How far each game has shown its tiles. This outlives the games, and is no cache."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tui2048.storage.summary import Summary


class Seen:
    """Lines of `[tiles, id, shown]`, only ever appended, over 256 files so that each is short."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._known: dict[str, dict[str, int]] = {}
        self._sizes: dict[str, int] = {}
        self._unwritten: dict[str, bytes] = {}

    def games(self, tiles: str) -> dict[str, int]:
        """Each game that has had these tiles, with the last move whose tile it showed."""
        with self._lock:
            self._read(tiles[:2])
            return dict(self._known.get(tiles, {}))

    def note(self, games: Iterable[Summary]) -> None:
        """A daily game is noted before its first move, so that it can be found by its seed."""
        games = [game for game in games if game.shown or game.daily]
        with self._lock:
            for name in {game.tiles[:2] for game in games}:
                self._read(name)
            for game in games:
                if self._learn(game.tiles, game.id, game.shown):
                    # The line break comes first, to end any line that a full disk cut off.
                    line = b"\n" + json.dumps([game.tiles, game.id, game.shown]).encode()
                    name = game.tiles[:2]
                    self._unwritten[name] = self._unwritten.get(name, b"") + line
            self.save()

    def save(self) -> bool:
        """Write what is not written yet, and return whether that is everything."""
        with self._lock, suppress(OSError):
            for name, lines in list(self._unwritten.items()):
                self._folder.mkdir(parents=True, exist_ok=True)
                with (self._folder / name).open("ab") as file:
                    file.write(lines)
                self._sizes[name] = self._sizes.get(name, 0) + len(lines)
                del self._unwritten[name]
        return not self._unwritten

    def _read(self, name: str) -> None:
        path = self._folder / name
        with suppress(OSError):
            if path.stat().st_size != self._sizes.get(name):
                content = path.read_bytes()
                self._sizes[name] = len(content)
                for line in content.splitlines():
                    with suppress(ValueError, RecursionError):
                        match json.loads(line):
                            case [str(tiles), str(id), int(shown)] if "/" not in id:
                                self._learn(tiles, id, shown)

    def _learn(self, tiles: str, id: str, shown: int) -> bool:
        games = self._known.setdefault(tiles, {})
        if new := shown > games.get(id, -1):
            games[id] = shown
        return new
