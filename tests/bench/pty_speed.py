"""Time any terminal 2048 through a pty, beside tui2048.

    python -m tests.bench.pty_speed [--size 80x24] [--peer NAME=COMMAND]... [-- OPTIONS]

The games take turns, so that a noisy machine slows them all alike. Figures are medians.
"""

import argparse
import shlex
import tempfile
from contextlib import ExitStack
from itertools import cycle, islice
from math import nan
from statistics import median
from time import perf_counter

import psutil

from tests.terminal import ARROW_KEYS, COMMAND, PING, PONG, Terminal

_QUIET = 1.0
"""Seconds of silence that end a move. Long enough to count the clearing of the score's `+N`."""


def listen(terminal, since, quiet):
    """Every chunk of output with its time, until it goes quiet. Nothing is parsed meanwhile."""
    chunks = []
    while data := terminal.receive(quiet):
        chunks.append((perf_counter() - since, data))
        terminal.send(PONG * data.count(PING))
        if chunks[-1][0] > 10:
            break
    return chunks


def launch(command, size, home):
    env = {"HOME": home, "TUI2048_HOME": home, "TERM": "xterm-256color", "COLORTERM": ""}
    return Terminal(command, size, env | {"LC_ALL": "C.UTF-8"}, answers=False)


def time_start(command, size, home):
    """Milliseconds until the text on the screen is what it stays."""
    began = perf_counter()
    with launch(command, size, home) as terminal:
        first = terminal.receive(30)
        chunks = [(perf_counter() - began, first), *listen(terminal, began, 0.6)]
        complete, text = 0, None
        for seconds, data in chunks:
            terminal.show(data)
            if terminal.text != text:
                complete, text = seconds, terminal.text
    return 1000 * complete


def time_first_key(command, size, home):
    """Milliseconds from the launch to the answer to a key typed as soon as the game shows."""
    began = perf_counter()
    with launch(command, size, home) as terminal:
        terminal.show(terminal.receive(30))
        terminal.show(b"".join(data for _, data in listen(terminal, began, 0.004)))
        before = terminal.text
        terminal.send(ARROW_KEYS["left"] + ARROW_KEYS["right"])
        for seconds, data in listen(terminal, began, 0.6):
            terminal.show(data)
            if terminal.text != before:
                return 1000 * seconds
    return nan


def time_key(terminal, key, quiet=_QUIET):
    """Milliseconds to the first byte, and bytes in all; or None if the key moved nothing."""
    before, began = terminal.text, perf_counter()
    terminal.send(key)
    chunks = listen(terminal, began, quiet)
    terminal.show(b"".join(data for _, data in chunks))
    if terminal.text == before:
        return None
    return 1000 * chunks[0][0], sum(len(data) for _, data in chunks)


def measure_idle(terminal, seconds=5):
    process = psutil.Process(terminal.process.pid)
    process.cpu_percent()
    sent = sum(len(data) for _, data in listen(terminal, perf_counter(), seconds))
    return sent, process.cpu_percent(), process.memory_info().rss / 1e6


def compare(games, size, starts, keys):
    with ExitStack() as stack:
        homes = {name: stack.enter_context(tempfile.TemporaryDirectory()) for name in games}
        started = {name: [] for name in games}
        first_keys = {name: [] for name in games}
        for _ in range(starts + 1):
            for name, command in games.items():
                started[name].append(time_start(command, size, homes[name]))
                if name.startswith("tui2048"):
                    first_keys[name].append(time_first_key(command, size, homes[name]))
        terminals = {}
        for name, command in games.items():
            terminals[name] = terminal = stack.enter_context(launch(command, size, homes[name]))
            terminal.show(b"".join(data for _, data in listen(terminal, perf_counter(), 2)))
        moves = {name: [] for name in games}
        for direction in islice(cycle(("left", "down", "right", "up")), keys):
            for name, terminal in terminals.items():
                if timed := time_key(terminal, ARROW_KEYS[direction]):
                    moves[name].append(timed)
        print("| Game | Start, ms | First key, ms | Key, ms | Bytes a move | Idle bytes, CPU, MB |")
        for name, terminal in terminals.items():
            latency, sent = map(median, zip(*moves[name], strict=True))
            idle, cpu, memory = measure_idle(terminal)
            print(
                f"| {name} | {median(started[name][1:]):.0f} "
                f"| {median(first_keys[name][1:] or [nan]):.0f} | {latency:.2f} | {sent:,.0f} "
                f"| {idle}, {cpu:.1f}%, {memory:.0f} |"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--starts", type=int, default=9)
    parser.add_argument("--keys", type=int, default=30)
    parser.add_argument("options", nargs="*", help="for tui2048")
    arguments = parser.parse_args()
    games = {
        f"tui2048, animation {switch}": [
            COMMAND,
            "--new",
            "--animation",
            switch,
            *arguments.options,
        ]
        for switch in ("off", "on")
    }
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        games[name] = shlex.split(command)
    compare(games, tuple(map(int, arguments.size.split("x"))), arguments.starts, arguments.keys)


if __name__ == "__main__":
    main()
