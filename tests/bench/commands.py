"""The CPU time of every command, in small homes and large, beside another build of the game.

    python -m tests.bench.commands [--other COMMAND]

The builds take turns, each with its own copy of the homes. Figures are medians of milliseconds.
Commands that ask an engine are left out, as a worker's time is not always charged to them.
"""

import argparse
import os
import resource
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.bench.scale import make_homes
from tests.terminal import COMMAND

_COMMANDS = (
    "--version",
    "--help",
    "paths",
    "--plain",
    "show",
    "games",
    "stats",
    "export",
    "puzzles",
    "analyse",
    "plugins",
    "tables",
)


def cpu_time(command, word, home):
    """None if the build has no such command."""

    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    env, before = os.environ | {"TUI2048_HOME": str(home)}, spent()
    done = subprocess.run([command, word], env=env, input=b"", capture_output=True, check=False)
    return None if done.returncode else 1000 * (spent() - before)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--other", metavar="COMMAND")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    commands = [COMMAND, *filter(None, [arguments.other])]
    costs = defaultdict(list)
    with tempfile.TemporaryDirectory() as root:
        homes = make_homes(Path(root))
        copies = {
            (name, command): shutil.copytree(home, f"{home}-{number}")
            for name, home in homes.items()
            for number, command in enumerate(commands)
        }
        for (_, command), home in copies.items():
            for word in ("--plain", "stats"):  # To fill the caches.
                cpu_time(command, word, home)
        for word in _COMMANDS * arguments.rounds:
            for (name, command), home in copies.items():
                if ms := cpu_time(command, word, home):
                    costs[word, name, command].append(ms)
    print(f"| {'; '.join(commands)} | {' | '.join(homes)} |")
    for word in _COMMANDS:
        cells = (
            "; ".join(f"{median(ms):.0f}" for each in commands if (ms := costs[word, name, each]))
            for name in homes
        )
        print(f"| {word} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
