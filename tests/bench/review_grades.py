"""Do a review's grades mean something?

    python tests/bench/review_grades.py --engine expectimax --games 5

The engine plays some games alone and as many with one move in twenty random, and reviews them all.
A random move is *found* if it is graded an inaccuracy or worse. Some random moves are the very move
that the engine would have played, so the rate is given both with and without those.
"""

import argparse
from contextlib import closing
from statistics import fmean, median
from time import perf_counter

from tui2048 import KeepPlaying, Move
from tui2048.cli.engine_options import open_session
from tui2048.core.rules import decide, start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.engines.grades import FAULTS
from tui2048.engines.hints import Adviser
from tui2048.engines.review import Grade, Reviewer
from tui2048.engines.selfplay import random_move, slips


def play(adviser, seed, share, arguments):
    """One game, and for each random move whether the engine would have differed."""
    started = start(CLASSIC, seed, 0)
    timeline, planted = Timeline(started), {}
    while (
        position := timeline.state.position
    ).moves < arguments.moves and not position.board.stuck:
        if timeline.state.offers_keep_playing:
            timeline.apply(decide(timeline.state, KeepPlaying(), 0))
        direction = advised = adviser.ask(position.board, CLASSIC, arguments.ms).best
        if slips(seed, position.moves, share):
            direction = random_move(seed, position)
            planted[position.moves] = direction != advised
        timeline.apply(decide(timeline.state, Move(direction), 0))
    return timeline, planted


def report(title, moves):
    blunders = sum(move.grade is Grade.BLUNDER for move in moves)
    faults = sum(move.grade in FAULTS for move in moves)
    print(
        f"  {title}: {len(moves)}; blunders {blunders} ({blunders / len(moves):.2%}); "
        f"inaccuracy or worse {faults} ({faults / len(moves):.1%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", default="expectimax")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--moves", type=int, default=1000, help="stop a game after this many")
    parser.add_argument("--ms", type=float, default=5, help="the budget for playing a move")
    parser.add_argument("--seed", default="grades")
    arguments = parser.parse_args()
    catalog = open_session().catalog
    engine = catalog.engine(arguments.engine, CLASSIC)
    for share in (0, 0.05):
        own, planted, differing, accuracies, seconds = [], [], [], [], []
        for number in range(arguments.games):
            with closing(Adviser(catalog, engine)) as adviser:
                timeline, differs = play(adviser, f"{arguments.seed}-{number}", share, arguments)
            began = perf_counter()
            review = Reviewer(catalog, engine, CLASSIC).run(timeline)
            seconds.append(perf_counter() - began)
            accuracies.append(review.accuracy)
            own += [move for move in review.moves if move.index not in differs]
            planted += [review.moves[index] for index in differs]
            differing += [review.moves[index] for index in differs if differs[index]]
        print(
            f"{engine.name}, {share:.0%} random: accuracy {fmean(accuracies):.1f}; "
            f"a review takes {median(seconds):.2f} s (median), {max(seconds):.2f} s at most"
        )
        report("own moves", own)
        if differing:
            report("random moves", planted)
            report("random moves that the engine would not have played", differing)


if __name__ == "__main__":
    main()
