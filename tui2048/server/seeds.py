"""Seeds that only this server can have dealt, so that a log proves where it was played."""

import secrets
from hashlib import blake2b
from typing import NamedTuple

from tui2048.core.daily import daily_seed, is_daily, utc_date
from tui2048.core.events import Started
from tui2048.core.text import Problem
from tui2048.server.folder import Folder, read_or_make
from tui2048.server.log import report

_SECRET_BYTES = 32


def load_secret(folder: Folder) -> bytes:
    if not folder.secret.exists() and folder.player_ids():
        report(f"{folder.secret} is missing, so no earlier game is ranked until it is restored")
    written = read_or_make(folder.secret, lambda: b"%s\n" % secrets.token_hex().encode())
    try:
        secret = bytes.fromhex(written.decode("utf-8-sig"))
    except ValueError:
        secret = b""
    if len(secret) != _SECRET_BYTES:
        raise Problem(f"{folder.secret} is damaged; restore it, or delete it to start ranks afresh")
    return secret


class Seeds(NamedTuple):
    secret: bytes
    player: str

    def fresh(self) -> str:
        return self._signed(secrets.token_hex(16))

    def daily(self, time: float) -> str:
        """The same for every player."""
        return daily_seed(time, self._signature(utc_date(time)))

    def dealt(self, started: Started) -> bool:
        """Whether the game began at an opening that this server dealt to this player."""
        if started.custom or started.imported:
            return False
        if is_daily(started):
            return started.seed == self.daily(started.time)
        return started.seed == self._signed(started.seed.partition("+")[0])

    def _signed(self, chance: str) -> str:
        return f"{chance}+{self._signature(f'{self.player}/{chance}')}"

    def _signature(self, text: str) -> str:
        return blake2b(text.encode(errors="replace"), key=self.secret, digest_size=16).hexdigest()
