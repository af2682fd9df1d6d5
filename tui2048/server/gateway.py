"""The server's main process, which speaks SSH and plays no game."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tui2048.core.text import Problem
from tui2048.server.connection import Connection
from tui2048.server.folder import Folder, read_or_make
from tui2048.server.forker import GRACE_SECONDS
from tui2048.server.key_file import KeyFile
from tui2048.server.roster import Roster
from tui2048.server.visit import FROM_CLIENT

_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
"""OpenSSH would choose chacha20, which asyncssh builds from several calls for every packet."""
_MOST_LOGGING_IN = 1024
_MOST_KEYS_TRIED = 64
"""The usual six would shut out a friend whose agent offers others first."""


def load_host_key(folder: Folder) -> asyncssh.SSHKey:
    written = read_or_make(
        folder.host_key, lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(written)
    except ValueError:
        advice = "restore it, or delete it to have a new one made"
        raise Problem(f"{folder.host_key} is not a private key; {advice}") from None


async def serve(
    roster: Roster,
    address: tuple[str, int],
    host_key: asyncssh.SSHKey,
    key_file: KeyFile | None,
    listening: Callable[[int], None],
) -> None:
    """Run until a signal comes. `listening` is told the port."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    connections: set[Connection] = set()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As by nohup.
            loop.add_signal_handler(number, stop.set)
    listener = await asyncssh.listen(
        *address,
        server_factory=lambda: Connection(roster, key_file, connections),
        server_host_keys=[host_key],
        backlog=_MOST_LOGGING_IN,
        max_startups=_MOST_LOGGING_IN,
        login_timeout=0,  # `Connection` has its own, which says why.
        max_auth_tries=_MOST_KEYS_TRIED,
        keepalive_interval=60,
        encryption_algs=_CIPHERS,
        compression_algs=None,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        accept_env=FROM_CLIENT,
        line_editor=False,
        encoding=None,
        window=64 << 10,
    )
    loop.add_reader(roster.orders, stop.set)  # The forker has died.
    listening(listener.get_port())
    watch = asyncio.create_task(roster.keep_watch())
    await stop.wait()
    watch.cancel()
    loop.remove_reader(roster.orders)
    listener.close()
    await _shut_down(roster, connections)


async def _shut_down(roster: Roster, connections: set[Connection]) -> None:
    roster.closing = True
    for visitor in roster.present:
        visitor.end("The server is stopping. Please come back later.")
    for waiting, seconds in ((roster.present, GRACE_SECONDS + 1), (connections, 1)):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while waiting:
                    await asyncio.sleep(0.02)
    for connection in list(connections):
        connection.ssh.close()
