"""Time a server's start, `top`, the leaderboard and the name dialog, with few players and many.

    python -m tests.bench.leaderboard

Each player has one ranked game of 100 keys. Figures are medians of milliseconds, through OpenSSH.
"""

import random
import tempfile
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.bench.pty_speed import listen
from tests.bench.screens import cost
from tests.serving import Server, enrol
from tests.support import played, store

_PLAYERS = (10, 2000)
_ROUNDS = 5


def measure(scratch, players):
    times = defaultdict(list)

    def timed(what, do, *arguments):
        began = perf_counter()
        result = do(*arguments)
        times[what].append(1000 * (perf_counter() - began))
        return result

    with Server(scratch) as server:  # It makes the secret.
        for number in range(players):
            home, seeds = enrol(server.folder, f"Player {number}")
            store(home, played(random.Random(number).choices("aassdw", k=100), seeds.fresh())[1])
        server.run("viewer", input="name Viewer\n")
        (server.folder / "leaderboard.sqlite").unlink(missing_ok=True)
        timed("`top`, with no index (one run)", server.top)
    server = timed("`serve`, until it listens (one run)", Server, scratch)
    with server, server.terminal("viewer", answers=False) as viewer:
        listen(viewer, perf_counter(), 2)
        for _ in range(_ROUNDS):
            timed("`top`", server.top)
            times["Leaderboard"].append(cost(viewer, "o")[0])
            times["Your Name"].append(cost(viewer, "n")[0])
            for _ in range(2):
                cost(viewer, "\x1b")
    return times


def main():
    figures = []
    for players in _PLAYERS:
        with tempfile.TemporaryDirectory() as scratch:
            figures.append(measure(scratch, players))
    print(f"| Players | {' | '.join(f'{players:,}' for players in _PLAYERS)} |")
    for what in figures[0]:
        print(f"| {what} | {' | '.join(f'{median(times[what]):,.0f}' for times in figures)} |")


if __name__ == "__main__":
    main()
