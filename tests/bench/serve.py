"""Load a server on loopback with real OpenSSH clients, and time connecting beside OpenSSH's sshd.

    python -m tests.bench.serve [--players N]... [--seconds S] [--connects N]

It prints the tables of docs/serving.md. The clients and this script share the server's cores.
"""

import argparse
import getpass
import os
import random
import selectors
import shlex
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from tests.serving import Server, make_key, ssh_command
from tests.terminal import ARROW_KEYS, COMMAND, PING, PONG, Terminal
from tests.ui.terminal.test_ssh import SSHD

_PACE = 0.5
_TARGET_MS = 50
_WARM_UP = 3
_ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8"}


class Player:
    """Nothing is parsed. A frame is over at its ping, which is answered as a terminal would."""

    def __init__(self, command):
        self.terminal = Terminal(command, env=_ENVIRONMENT, answers=False)
        self.keys = cycle([ARROW_KEYS[way] for way in ("left", "down", "right", "up")])
        self.pressed, self.due, self.received = [], 0.0, 0
        self.welcomed = False

    def press(self):
        self.pressed.append(perf_counter())
        self.terminal.send(next(self.keys))

    def read(self):
        """Return the milliseconds that each key waited, if a frame has now ended."""
        data = os.read(self.terminal.master, 1 << 16)
        self.received += len(data)
        self.welcomed |= b"Later" in data or b"Welcome" in data
        if not (pings := data.count(PING)):
            return []
        now, pressed, self.pressed = perf_counter(), self.pressed, []
        self.terminal.send(PONG * pings)
        return [1000 * (now - then) for then in pressed]


def play(selector, players, seconds):
    """Each presses a key twice a second, out of step with the others, however late frames are."""
    began, waits = perf_counter(), []
    for player in players:
        player.due = began + random.random() * _PACE
    turns = cycle(sorted(players, key=lambda player: player.due))
    player = next(turns)
    while (now := perf_counter()) < began + seconds:
        while player.due <= now:
            player.press()
            player.due += _PACE
            player = next(turns)
        for key, _ in selector.select(player.due - now):
            waits += key.data.read()
    overdue = (1000 * (now - then) for player in players for then in player.pressed)
    return waits + [wait for wait in overdue if wait > _TARGET_MS]


def cpu(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def count_moves(server):
    return sum(log.read_bytes().count(b'"moved"') for log in server.folder.glob("*/*/games/*"))


def load(scratch, count, seconds):
    """Print a row of the table, and return the 95th percentile."""
    with ExitStack() as stack:
        server = stack.enter_context(Server(scratch, "--max-players", str(count)))
        selector, players = stack.enter_context(selectors.DefaultSelector()), []
        for number in range(count):
            players.append(player := Player(server.command(number)))
            stack.enter_context(player.terminal)
            selector.register(player.terminal.master, selectors.EVENT_READ, player)
            while sum(not each.welcomed for each in players) > (number < count - 1) * 3:
                for key, _ in selector.select():
                    key.data.read()
        games = server.forker.children()
        play(selector, players, _WARM_UP)

        def totals():
            sent = sum(player.received for player in players)
            return cpu(games), cpu([server.process]), count_moves(server), sent

        before = totals()
        waits = play(selector, players, seconds)
        in_games, in_gateway, moves, sent = (b - a for a, b in zip(before, totals(), strict=True))
        private = [game.memory_full_info().uss / 1e6 for game in games]
        whole = sum(p.memory_full_info().pss for p in (server.process, server.forker, *games)) / 1e6
    cuts = quantiles(waits, n=100)
    print(
        f"| {count} | {moves / seconds:.0f} | {cuts[49]:.1f} | {cuts[94]:.1f} | {cuts[98]:.1f} "
        f"| {1000 * in_games / moves:.1f} + {1000 * in_gateway / moves:.1f} "
        f"| {100 * (in_games + in_gateway) / seconds / count:.2f} | {sent / moves:,.0f} "
        f"| {median(private):.1f}, {max(private):.1f} | {whole:,.0f} |",
        flush=True,
    )
    return cuts[94]


@contextmanager
def sshd(scratch, key):
    """The forced-command recipe of docs/serving.md. It yields the client's command."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    homes = f"TUI2048_HOME={scratch}", f"TUI2048_PLAYER_HOME={scratch}/forced"
    forced = shlex.join(["env", *homes, "LC_ALL=C.UTF-8", COMMAND])
    (scratch / "keys").write_text(
        f'restrict,pty,command="{forced}" {Path(f"{key}.pub").read_text()}'
    )
    (scratch / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {make_key(scratch / 'host')}\nPidFile none\n"
        f"StrictModes no\nAuthorizedKeysFile {scratch}/keys\nAuthenticationMethods publickey\n"
        f"UsePAM no\nSetEnv HOME={scratch}\n"  # So that the shell has no start-up file to read.
    )
    command = [SSHD, "-D", "-e", "-f", scratch / "sshd_config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Server listening" in line for line in server.stderr)
            yield ssh_command(port, key, user=getpass.getuser())
        finally:
            server.terminate()


def time_connect(command):
    """Milliseconds from starting the client to the end of the board's first frame."""
    began, seen = perf_counter(), b""
    with Terminal(command, env=_ENVIRONMENT, answers=False) as terminal:
        while b"Quit" not in seen:
            seen += (data := terminal.receive(30))
            assert data, seen
        took = 1000 * (perf_counter() - began)
    sleep(0.3)  # For the game to end, so that it does not slow the next.
    return took


def compare_connects(scratch, times):
    with Server(scratch) as server, sshd(scratch, server.key("one")) as forced:
        same = "-oKexAlgorithms=curve25519-sha256"
        commands = {
            "`tui2048 serve`": server.command("one"),
            "OpenSSH with a forced command": forced,
            "The same, with the client held to curve25519": [forced[0], same, *forced[1:]],
        }
        took = {name: [] for name in commands}
        for _ in range(times + 1):
            for name, command in commands.items():
                took[name].append(time_connect(command))
    print("| Server | Connecting to the board, ms |\n|---|---|")
    for name, figures in took.items():
        print(f"| {name} | {median(figures[1:]):.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, action="append", help="default: up to the ceiling")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--connects", type=int, default=11)
    arguments = parser.parse_args()
    if arguments.connects:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TUI2048_HOME"] = scratch
            compare_connects(Path(scratch), arguments.connects)
    print(
        "\n| Players | Moves a second | Key to frame, ms: median | 95% | 99% "
        "| CPU a move, ms: game + gateway | % of a core each | Bytes a move "
        f"| Private MB: median, most | All, MB |\n{'|---' * 10}|"
    )
    for count in arguments.players or (10, 100, 200, 250, 300, 350):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TUI2048_HOME"] = scratch
            slowest = load(Path(scratch), count, arguments.seconds)
        if slowest > _TARGET_MS and count >= 100 and not arguments.players:
            break


if __name__ == "__main__":
    main()
