"""`tui2048 serve`."""

import argparse
import os
import socket
import sys
from functools import partial
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

from tui2048.cli.common import warn
from tui2048.core.text import Problem, clean, quote
from tui2048.server.folder import Folder
from tui2048.server.limits import Limits, read_limits
from tui2048.server.seeds import load_secret
from tui2048.server.shared import Shared
from tui2048.storage.files import reason
from tui2048.storage.paths import Paths

_NO_ASYNCSSH = (
    "serving needs the `serve` extra: install the game again with it, "
    "as with `pip install '.[serve]'` in its folder"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dir", metavar="FOLDER", type=Path, help="keep the players and the host key here")
    add("--host", metavar="ADDRESS", default="127.0.0.1", help="listen here (default: 127.0.0.1)")
    add("--port", metavar="N", type=int, default=2048, help="listen on this port (default: 2048)")
    who = parser.add_mutually_exclusive_group().add_argument
    who("--authorized-keys", metavar="FILE", type=Path, help="let in only these public keys")
    who("--open", action="store_true", help="let in any key, and guests who have none")
    most = f"how many may play at once (default: {Limits().players})"
    add("--max-players", metavar="N", type=int, help=most)


def run(arguments: argparse.Namespace) -> int:
    _check(arguments)
    root = arguments.dir or Paths.find().data / "server"
    folder = Folder(Path(os.path.realpath(os.path.expanduser(root))))  # noqa: PTH111 (it can raise)
    limits = read_limits(folder.limits)
    limits = limits._replace(players=arguments.max_players or limits.players)
    with folder.occupied():
        return _serve(Shared(folder, limits, load_secret(folder)), arguments)


def _check(arguments: argparse.Namespace) -> None:
    if sys.platform == "win32":
        raise Problem("a server cannot run on native Windows; use WSL")
    if not 0 <= arguments.port < 1 << 16:
        raise Problem(f"--port: expected 0 to 65535, got {quote(arguments.port)}")
    if arguments.max_players is not None and arguments.max_players < 1:
        raise Problem(f"--max-players: expected 1 or more, got {quote(arguments.max_players)}")
    if not (arguments.open or arguments.authorized_keys or _is_loopback(arguments.host)):
        raise Problem(
            f"others can reach {quote(arguments.host)}, so say who may play: "
            "--authorized-keys FILE, or --open for anyone"
        )
    if find_spec("asyncssh") is None:
        raise Problem(_NO_ASYNCSSH)


def _is_loopback(host: str) -> bool:
    try:
        found = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        raise Problem(f"--host: {quote(host)} is not an address or a known name") from None
    return all(ip_address(address[0]).is_loopback for *_, address in found)


def _serve(shared: Shared, arguments: argparse.Namespace) -> int:
    """The forker is made first, so that no player's process holds asyncssh or the host key."""
    from tui2048.cli.served import load_game, play_visit
    from tui2048.server.forker import Forker

    forker = Forker(partial(play_visit, shared), shared.folder.forget_guest)
    pid, orders = forker.start(partial(load_game, shared))
    try:
        with orders:
            _listen(shared, orders, arguments)
    finally:
        _, status = os.waitpid(pid, 0)
    if status:
        raise Problem("the process that starts games has died, so the server has stopped")
    return 0


def _listen(shared: Shared, orders: socket.socket, arguments: argparse.Namespace) -> None:
    import asyncio

    from tui2048.server.gateway import load_host_key, serve
    from tui2048.server.key_file import KeyFile
    from tui2048.server.rank_index import RankIndex
    from tui2048.server.roster import Roster

    host, keys = arguments.host, arguments.authorized_keys
    key_file, host_key = KeyFile(keys) if keys else None, load_host_key(shared.folder)
    try:
        RankIndex(shared.folder, shared.secret).check()
    except Problem as problem:  # Games can be played without it.
        warn(problem)

    def listening(port: int) -> None:
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
        who = f"Only the keys in {keys} may play" if keys else "Anyone who can reach it may play"
        print(f"Serving 2048 from {clean(shared.folder.root)}. To play:\n")
        print(f"    ssh -p {port} {name}\n")
        print(f"The host key is {host_key.get_fingerprint()}.")
        print(f"{clean(who)}. Ctrl-C stops the server.", flush=True)

    roster, port = Roster(shared, orders), arguments.port
    if not orders.recv(1):  # The forker has died, and said why.
        return
    try:
        asyncio.run(serve(roster, (host, port), host_key, key_file, listening))
    except OSError as error:
        cause = reason(error).rpartition(": ")[2]  # asyncio puts the address in front.
        raise Problem(f"cannot listen on {clean(host)}, port {port}: {cause}") from None
