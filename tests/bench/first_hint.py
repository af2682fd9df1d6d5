"""How long the first hint takes, from an adviser with no worker yet to the answer.

python tests/bench/first_hint.py --engine expectimax --variant 8x8
"""

import argparse
from contextlib import closing
from statistics import median
from time import perf_counter

from tui2048.cli.engine_options import open_session
from tui2048.core.rules import Position, advance, start
from tui2048.engines.hints import HINT_MS, Adviser
from tui2048.engines.selfplay import random_move


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", default="expectimax")
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--times", type=int, default=21)
    arguments = parser.parse_args()
    catalog = open_session().catalog
    variant = catalog.variants[arguments.variant]
    engine = catalog.engine(arguments.engine, variant)
    started = start(variant, "first hint", 0)
    position = Position(started.board)
    for _ in range(len(started.board.cells) ** 2 // 4):  # Well into the game.
        position, _ = advance(started, position, random_move(started.seed, position))
    times = []
    for _ in range(arguments.times):
        began = perf_counter()
        with closing(Adviser(catalog, engine)) as adviser:
            adviser.hint(position.board, variant, HINT_MS)
            times.append(1000 * (perf_counter() - began))
    print(f"least {min(times):.0f} ms, median {median(times):.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    main()
