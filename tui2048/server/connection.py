"""One SSH connection: who may come in, and as whom."""

import asyncio
import socket
import sys
from collections import Counter
from contextlib import suppress
from hashlib import sha256

import asyncssh
from asyncssh import SSHKey, SSHServerConnection

from tui2048.server.channel import Channel
from tui2048.server.key_file import KeyFile
from tui2048.server.names import GUEST
from tui2048.server.roster import Roster, origin_of

_SECONDS_TO_REFUSE = 5


def _acknowledge_at_once(connection: SSHServerConnection) -> None:
    """Twice in a login, a client holds a packet back until its last is acknowledged.

    Linux waits 40 ms to do that, unless it is asked not to after every read.
    """
    link, receive = connection.get_extra_info("socket"), connection.data_received

    def data_received(data: bytes) -> None:
        receive(data)
        if connection.get_extra_info("username") is None:
            with suppress(OSError):
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    connection.data_received = data_received  # type: ignore[assignment, method-assign]


class Connection(asyncssh.SSHServer):
    """What it does not override, such as any forwarding, asyncssh refuses."""

    def __init__(
        self, roster: Roster, key_file: KeyFile | None, connections: set["Connection"]
    ) -> None:
        """Without a `key_file` the server is open. `connections` holds it while it is connected."""
        self._roster, self._key_file, self._connections = roster, key_file, connections
        self._offered = self._player = ""
        self._visits = 0
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: SSHServerConnection) -> None:
        roster, self.ssh = self._roster, conn
        self._address = conn.get_extra_info("peername", ("0.0.0.0",))[0]
        self._origin = origin_of(self._address)
        self._connections.add(self)
        if sys.platform == "linux":
            _acknowledge_at_once(conn)
        roster.connections[self._origin] += 1
        count, most = roster.connections[self._origin], roster.most_from(self._origin)
        self._one_too_many = count > most
        if count > 2 * most + 1:  # Even a refusal costs a key exchange.
            conn.abort()
        self._count_visits(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        self._roster.connections -= Counter([self._origin])
        if self._timer:
            self._timer.cancel()

    def _count_visits(self, change: int) -> None:
        """A connection with no game on it has only so long, before a login or after one."""
        self._visits += change
        if self._timer:
            self._timer.cancel()
        if not self._visits and self in self._connections:
            seconds = (
                _SECONDS_TO_REFUSE if self._one_too_many else self._roster.limits.login_seconds
            )
            words = f"No game began in {seconds} s, so the server has hung up."
            self._timer = asyncio.get_running_loop().call_later(
                seconds, self.ssh.disconnect, asyncssh.DISC_BY_APPLICATION, words
            )

    def begin_auth(self, username: str) -> bool:
        """Return whether the client must show who it is."""
        self._offered = ""
        if self._one_too_many:
            words = "Too many connections from your address. Please close one first."
            self.ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, words)
        return self._one_too_many or self._key_file is not None or username != GUEST

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        """This is asked before the signature is checked, so the key is not yet the player's."""
        self._offered = sha256(key.public_data).hexdigest()[:32]
        return self._key_file is None or self._key_file.admits(key, self._address)

    def kbdint_auth_supported(self) -> bool:
        return self._key_file is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client tries this once it has run out of keys. It gets in as a guest, unasked."""
        self._offered = ""
        return True

    def auth_completed(self) -> None:
        self._player = self._offered

    def session_requested(self) -> Channel:
        return Channel(self._roster, self._player, self._address, self._count_visits)
