"""Time opening each screen and moving in it, beside another build of the game.

    python -m tests.bench.screens [--other COMMAND]

The builds take turns. Figures are medians of the milliseconds to a key's last byte, its bytes,
and the CPU time of the game's main thread, which a busy machine disturbs less. It needs Linux.
"""

import argparse
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.bench.pty_speed import launch, listen
from tests.support import lines
from tests.terminal import ARROW_KEYS, COMMAND, Terminal

SCREENS = {"menu": "m", "themes": "t", "variants": "v", "engines": "e", "help": "?"}
SCREENS |= {"new game?": "n", "games": "g", "statistics": "x", "replay": "b"}
SCREENS |= {"review": "z", "puzzles": "(", "analysis": ")", "plugins": "%"}
_KEYS = 'puzzles = "("\nanalyse = ")"\nplugins = "%"\n'
_MOVES = {"new game?": "left", "replay": "right"}
_QUIET = 0.45


def make_home(command, home):
    """Forty games, each played by the build that will read it."""
    Path(home, "keys.toml").write_text(_KEYS)
    with Terminal(
        ["sh", "-c", f"{command} --plain >/dev/null"], env={"TUI2048_HOME": home}
    ) as game:
        for _ in range(40):
            game.send(lines([*"asdw" * 10, "new", "yes"]))
            game.read(0.01)
        game.send(lines([*"asdw" * 10, "undo", "quit"]))
        game.wait_for_exit()


def cost(terminal, key):
    def spent():
        return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e6

    before, began = spent(), perf_counter()
    terminal.send(key)
    chunks = listen(terminal, began, _QUIET)
    sent = sum(len(data) for _, data in chunks)
    return (1000 * chunks[-1][0], sent, spent() - before) if chunks else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--other", metavar="COMMAND")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("screens", nargs="*", default=list(SCREENS))
    arguments = parser.parse_args()
    commands = [COMMAND, *filter(None, [arguments.other])]
    costs = defaultdict(list)
    with ExitStack() as stack:
        terminals = {}
        for command in commands:
            make_home(command, home := stack.enter_context(tempfile.TemporaryDirectory()))
            terminals[command] = stack.enter_context(
                launch([command, "--animation", "off"], (80, 24), home)
            )
            listen(terminals[command], perf_counter(), 2)
        for round in range(arguments.rounds):
            for name in arguments.screens:
                for command, terminal in terminals.items():
                    step = ARROW_KEYS[_MOVES.get(name, "down")]
                    opened = cost(terminal, SCREENS[name])
                    costs[name, "open" if round else "first open", command].append(opened)
                    costs[name, "move", command].append(cost(terminal, step))
                    cost(terminal, "\x1b")
    print(f"| Screen | | {' | '.join(commands)} |")
    for name, what in dict.fromkeys(key[:2] for key in sorted(costs)):
        rows = [list(filter(None, costs[name, what, command])) for command in commands]
        form = "{:.1f} ms, {:,.0f} B, {:.1f} CPU"
        cells = [form.format(*map(median, zip(*row, strict=True))) if row else "" for row in rows]
        print(f"| {name} | {what} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
