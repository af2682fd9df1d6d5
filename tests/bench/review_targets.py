"""Does a review tell good play from bad, and find the moves that lost a game?

    python tests/bench/review_targets.py --engine expectimax --engine ntuple --keep FOLDER

Each kind of game is played with counted effort, so a seed always gives the same games. With --keep
they are stored in a folder, and read from there the next time. Time is that of the whole command.
"""

import argparse
import json
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

from tui2048 import Budget, Direction, KeepPlaying, Move
from tui2048.core.rules import start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.engines.selfplay import random_move, slips
from tui2048.storage.codec import encode
from tui2048_hints.expectimax import evaluate

COMMAND = Path(sys.executable).with_name("tui2048")
PLAYING_MS = 3
PLANTED = {"slips": 0.1, "collapse": 0.25}
"""The share of random moves: in `slips` from the start, in `collapse` from move 300 to 900 on."""


def is_planted(kind, seed, moves):
    first = Random(seed).randrange(300, 900) if kind == "collapse" else 0
    return moves >= first and slips(seed, moves, PLANTED.get(kind, 0))


def play(kind, seed):
    """The log of a game, up to its end or, for `wins`, to 2048."""
    started = start(CLASSIC, seed, 0)
    timeline, log, circle = Timeline(started), [encode(started)], cycle(Direction)

    def do(command):
        timeline.apply(event := timeline.decide(command, 0))
        log.append(encode(event))

    while not (timeline.state.over or (kind == "wins" and timeline.state.position.won)):
        position = timeline.state.position
        if timeline.state.offers_keep_playing:
            do(KeepPlaying())
        elif kind == "blind":
            do(Move(next(way for way in circle if way in position.board.legal_moves)))
        elif is_planted(kind, seed, position.moves):
            do(Move(random_move(seed, position)))
        else:
            values = evaluate(position.board, Budget(PLAYING_MS, counted=True))
            do(Move(max(values, key=values.get)))
    return b"".join(log)


def review(log, engine):
    """A first review of a game, with the seconds that it took."""
    with TemporaryDirectory() as home:
        Path(home, "games").mkdir()
        Path(home, "games", "game.jsonl").write_bytes(log)
        began = perf_counter()
        printed = subprocess.check_output(
            [COMMAND, "review", "game", "--engine", engine, "--json"],
            env=os.environ | {"TUI2048_HOME": home},
        )
    return json.loads(printed) | {"seconds": perf_counter() - began}


def report(engine, kind, reviews):
    accuracies = [each["accuracy"] for each in reviews.values()]
    blunders = [each["counts"]["blunder"] for each in reviews.values()]
    said = (
        f"{engine}, {len(reviews)} {kind}: accuracy {min(accuracies):.0f} to "
        f"{max(accuracies):.0f} (mean {fmean(accuracies):.0f}), at most {max(blunders)} blunders"
    )
    if kind in PLANTED:
        found = sum(
            is_planted(kind, seed, first["move"] - 1)
            for seed, each in reviews.items()
            for first in each["worst"][:1]
        )
        said += f", a planted move named first in {found}"
    seconds = [each["seconds"] for each in reviews.values()]
    moves = fmean(len(each["moves"]) for each in reviews.values())
    print(f"{said}; {moves:.0f} moves in {fmean(seconds):.1f} s, at most {max(seconds):.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", action="append", default=[], help="one that reviews")
    parser.add_argument("--kind", action="append", choices=["wins", "blind", *PLANTED])
    parser.add_argument("--games", type=int, default=10, help="of each kind")
    parser.add_argument("--seed", default="final")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    for kind in arguments.kind or ["wins", "blind", *PLANTED]:
        logs = {}
        for seed in (f"{arguments.seed}-{kind}-{number}" for number in range(arguments.games)):
            file = arguments.keep and arguments.keep / f"{seed}.jsonl"
            logs[seed] = file.read_bytes() if file and file.exists() else play(kind, seed)
            if file:
                file.write_bytes(logs[seed])
        for engine in arguments.engine:
            report(engine, kind, {seed: review(log, engine) for seed, log in logs.items()})


if __name__ == "__main__":
    main()
