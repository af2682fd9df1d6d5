"""Time the game on large homes beside an empty one: `python -m tests.bench.scale`.

With `--many [--peer COMMAND]`, it sets 20,000 games beside 200, and may time another release.
The homes take turns, so that a noisy machine slows them all alike. Figures are medians.
"""

import argparse
import os
import random
import shutil
import subprocess
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.bench.pty_speed import launch, listen, time_key, time_start
from tests.support import circling, played, store
from tests.terminal import COMMAND
from tui2048 import Variant

SIZE = (80, 24)
ENDLESS = Variant("endless", 8, 8, goal=1 << 30)
COMMANDS = ("--version", "--plain", "show", "games", "stats", "export", "replay")


def run(home, *arguments, command=COMMAND):
    began = perf_counter()
    env = os.environ | {"TUI2048_HOME": str(home)}
    subprocess.run([command, *arguments], env=env, input=b"", stdout=subprocess.DEVNULL, check=True)
    return 1000 * (perf_counter() - began)


def make_homes(root):
    homes = {name: root / name for name in ("empty", "2,000 games", "new 8x8", "50,000 moves")}
    for home in homes.values():
        home.mkdir()
        (home / "settings.toml").write_text("animation = false")
    for number in range(2000):
        keys = random.Random(number).choices("aassdw", k=400 if number else 0)
        store(homes["2,000 games"], played(keys, str(number))[1], f"{number:04}")
    (homes["2,000 games"] / "last-game").write_text("0000")
    store(homes["new 8x8"], played(circling(400), variant=ENDLESS)[1])
    timeline, log = played(circling(50_000), variant=ENDLESS)
    assert timeline.state.position.moves == 50_000
    store(homes["50,000 moves"], log)
    return homes


def time_screen(terminal, key):
    began = perf_counter()
    terminal.send(key)
    settled = listen(terminal, began, 0.8)[-1][0]
    terminal.send("\x1b")
    terminal.show(b"".join(data for _, data in listen(terminal, began, 0.8)))
    return 1000 * settled


def measure(homes):
    figures = {name: {} for name in homes}

    def note(name, what, ms):
        figures[name].setdefault(what, []).append(ms)

    for name, home in homes.items():
        note(name, "start, no cache", time_start([COMMAND], SIZE, str(home)))
        shutil.rmtree(home / "cache", ignore_errors=True)
        note(name, "stats, no cache", run(home, "stats"))
    for _ in range(9):
        for name, home in homes.items():
            note(name, "start", time_start([COMMAND], SIZE, str(home)))
            for command in COMMANDS:
                note(name, command, run(home, command))
    with ExitStack() as stack:
        terminals = {
            name: stack.enter_context(launch([COMMAND], SIZE, str(home)))
            for name, home in homes.items()
        }
        for terminal in terminals.values():
            terminal.show(b"".join(data for _, data in listen(terminal, perf_counter(), 2)))
        for what, keys in (("move", circling(24)), ("undo", "u" * 16)):
            for key in keys:
                for name, terminal in terminals.items():
                    if timed := time_key(terminal, key, 0.3 if what == "undo" else 1):
                        note(name, what, timed[0])
        for what, key in (("games screen", "g"), ("statistics screen", "x")) * 3:
            for name, terminal in terminals.items():
                note(name, what, time_screen(terminal, key))
    return figures


def measure_long(root):
    homes = make_homes(root)
    figures = measure(homes)
    for name, home in homes.items():
        log = max((home / "games").iterdir(), key=lambda path: path.stat().st_size)
        figures[name]["import"] = [run(home / "elsewhere", "import", log)]
    return figures


def measure_many(root, commands):
    """A key is timed to its first byte, as Games goes on to count the rest in the background."""
    logs = [
        played(random.Random(n).choices("aassdw", k=100), str(n), time=1e9 + n)[1]
        for n in range(20_000)
    ]
    homes = {}
    for number, (name, command) in enumerate(commands.items()):
        for count in (200, 20_000):
            home = root / f"{number}-{count}"
            home.mkdir()
            (home / "settings.toml").write_text("animation = false")
            for id, log in enumerate(logs[:count]):
                store(home, log, str(id))
            homes[f"{name}, {count:,} games"] = (command, home)
    figures = {name: defaultdict(list) for name in homes}
    for name, (command, home) in list(homes.items()) * 3:
        for folder in ("cache", "seen"):
            shutil.rmtree(home / folder, ignore_errors=True)
        figures[name]["stats, no cache"].append(run(home, "stats", command=command))
    for name, (command, home) in list(homes.items()) * 7:
        for option in ("--new", "--daily", "--plain"):
            figures[name][option].append(run(home, option, command=command))
        with launch([command], SIZE, str(home)) as terminal:
            terminal.show(terminal.receive(30))
            listen(terminal, perf_counter(), 1.5)
            for what, key in (("New Game", "n"), ("the daily", "!"), ("Games screen", "g")):
                began = perf_counter()
                terminal.send(key)
                figures[name][what].append(1000 * listen(terminal, began, 1)[0][0])
    return figures


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--many", action="store_true")
    parser.add_argument("--peer", metavar="COMMAND")
    arguments = parser.parse_args()
    commands = {"this": COMMAND} | ({"peer": arguments.peer} if arguments.peer else {})
    with tempfile.TemporaryDirectory() as root:
        figures = measure_many(Path(root), commands) if arguments.many else measure_long(Path(root))
    print(f"| ms | {' | '.join(figures)} |")
    for what in next(iter(figures.values())):
        print(f"| {what} | {' | '.join(f'{median(row[what]):,.1f}' for row in figures.values())} |")


if __name__ == "__main__":
    main()
