"""Where a server keeps everything."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.storage.files import lock, naming, read_limited, replace_file

_LARGEST_SECRET = 64 << 10


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def players(self) -> Path:
        """It holds a home for each, named by a hash of their key."""
        return self.root / "players"

    @property
    def guests(self) -> Path:
        return self.root / "guests"

    def guest_home(self, pid: int) -> Path:
        return self.guests / str(pid)

    @property
    def engines(self) -> Path:
        return self.root / "engines"

    @property
    def leaderboard(self) -> Path:
        return self.root / "leaderboard.sqlite"

    @property
    def limits(self) -> Path:
        return self.root / "limits.toml"

    @property
    def host_key(self) -> Path:
        return self.root / "host_key"

    @property
    def secret(self) -> Path:
        return self.root / "secret"

    def player_ids(self) -> list[str]:
        with os.scandir(self.players) as entries:
            return [entry.name for entry in entries if entry.is_dir()]

    def forget_guest(self, pid: int) -> None:
        shutil.rmtree(self.guest_home(pid), ignore_errors=True)

    @contextmanager
    def occupied(self) -> Iterator[None]:
        """Make the folder if need be, and keep any other server out of it."""
        os.umask(0o077)  # Every log holds a seed.
        self.players.mkdir(parents=True, exist_ok=True)
        with (self.root / "lock").open("ab") as file:
            try:
                lock(file, 1)
            except OSError:
                raise Problem(f"another server is using {self.root}; see --dir") from None
            for home in self.guests.glob("*"):  # A power cut may have left some.
                if home.name.isdecimal():
                    self.forget_guest(int(home.name))
            yield


def read_or_make(path: Path, make: Callable[[], bytes]) -> bytes:
    with naming(path):
        if not path.exists():
            replace_file(path, make(), durable=True)
        return read_limited(path, _LARGEST_SECRET)
