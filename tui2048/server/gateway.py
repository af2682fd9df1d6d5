"""The server's main process, which speaks SSH and plays no game."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tui2048.core.text import Problem
from tui2048.server.door import Door, GuestList
from tui2048.server.folder import Folder, read_or_make
from tui2048.server.forker import GRACE_SECONDS
from tui2048.server.hall import Hall
from tui2048.server.visit import FROM_CLIENT

_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
_MOST_LOGGING_IN = 1024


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
    hall: Hall,
    address: tuple[str, int],
    host_key: asyncssh.SSHKey,
    guest_list: GuestList | None,
    listening: Callable[[int], None],
) -> None:
    """Run until a signal comes. `listening` is told the port."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    doors: set[Door] = set()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As by nohup.
            loop.add_signal_handler(number, stop.set)
    listener = await asyncssh.listen(
        *address,
        server_factory=lambda: Door(hall, guest_list, doors),
        server_host_keys=[host_key],
        backlog=_MOST_LOGGING_IN,
        max_startups=_MOST_LOGGING_IN,
        login_timeout=0,  # The door has its own, which says why.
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
    loop.add_reader(hall.orders, stop.set)  # The forker has died.
    listening(listener.get_port())
    watch = asyncio.create_task(hall.keep_watch())
    await stop.wait()
    watch.cancel()
    loop.remove_reader(hall.orders)
    listener.close()
    await _see_out(hall, doors)


async def _see_out(hall: Hall, doors: set[Door]) -> None:
    hall.closing = True
    for visitor in hall.present:
        visitor.end("The server is stopping. Please come back later.")
    for waiting, seconds in ((hall.present, GRACE_SECONDS + 1), (doors, 1)):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while waiting:
                    await asyncio.sleep(0.02)
    for door in list(doors):
        door.connection.close()
