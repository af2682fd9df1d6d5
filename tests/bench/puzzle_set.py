"""Make the bundled puzzles, or check them. docs/practice.md has the method.

python -m tests.bench.puzzle_set make [SEED]    needs the ntuple plugin
python -m tests.bench.puzzle_set check
"""

import sys
from collections import Counter
from itertools import count, pairwise
from random import Random
from statistics import fmean, median

from tui2048 import Board, Budget, Direction
from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import CLASSIC
from tui2048.engines.clear_best import clearly_better
from tui2048.engines.danger import risks
from tui2048.engines.formation import homes
from tui2048.engines.puzzles import BUNDLED, LEVELS, Puzzle, bundled
from tui2048.engines.selfplay import random_move, slips
from tui2048.engines.stand_in import stand_in
from tui2048_hints import corner, expectimax

PER_LEVEL = 40
SLIPS = 0.04
LEAD = 0.04
"""The share of the points still to come that the second best move must give away."""
APART = 25
"""The fewest moves between two puzzles of one game."""
GLANCE_MS, LABEL_MS, CHECK_MS = 0.1, 20, 50
TRIALS, TRIAL_MOVES, OUTLASTS = 200, 40, 2
TURNED = dict(pairwise([*Direction, Direction.UP]))
"""Where each direction points after a quarter turn against the clock."""


def choice(engine, board, ms=0):
    """With no time, expectimax looks exactly one move ahead."""
    values = engine.evaluate(board, Budget(ms, counted=True))
    return max(values, key=values.get)


def boards_of(seed):
    """A game in the corner style, with the odd slip, up to a 4096."""
    started = start(CLASSIC, seed, time=0)
    position = Position(started.board)
    while not (board := position.board).stuck and board.top_tile < 4096:
        yield board
        slip = slips(seed, position.moves, SLIPS)
        direction = random_move(seed, position) if slip else choice(expectimax, board)
        position, _ = advance(started, position, direction)


def label(board, ms):
    """The move that ntuple likes best, and its lead."""
    from tui2048_ntuple.engine import evaluate

    values = evaluate(board, Budget(ms, counted=True))
    best, second, *_ = sorted(values, key=values.get, reverse=True)
    return best, 1 - values[second] / max(values[best], 1)


def level_of(board, best):
    """By how many of two simple players miss the move."""
    return LEVELS[sum(choice(engine, board) is not best for engine in (corner, expectimax))]


def turned(puzzle, answer, random):
    """The same puzzle, perhaps mirrored, and turned until it has this answer."""
    grid, best = puzzle.board.grid, puzzle.best
    if random.random() < 0.5:
        grid = [row[::-1] for row in grid]
        best = TURNED[TURNED[best]] if best in (Direction.LEFT, Direction.RIGHT) else best
    while best is not answer:
        grid, best = list(zip(*grid, strict=True))[::-1], TURNED[best]
    return puzzle._replace(board=Board(4, 4, sum(grid, ())), best=best)


def lead_in_moves(board, best, seed):
    """How much longer the stand-in lasts after `best` than after any other move, on average."""
    player = stand_in(CLASSIC)
    lasted = {
        way: fmean(
            player.lasts(board.slide(way).board, TRIAL_MOVES, Random(f"{seed} {number}:{board}"))
            for number in range(TRIALS)
        )
        for way in board.legal_moves
    }
    return lasted.pop(best) - max(lasted.values())


def passes(puzzle, tally):
    """Judges that know nothing of ntuple. Each sees what the one before has let through."""
    _, board, best, *_ = puzzle
    risk, rivals = risks(board, CLASSIC), [way for way in board.legal_moves if way is not best]
    judges = {
        "no move is safer": lambda: risk[best] == min(risk.values()),
        "expectimax agrees": lambda: choice(expectimax, board, CHECK_MS) is best,
        "clearly best": lambda: all(clearly_better(board, best, way, CLASSIC) for way in rivals),
        "lasts longest": lambda: lead_in_moves(board, best, "make") >= OUTLASTS,
    }
    for name, agrees in judges.items():
        if not agrees():
            return False
        tally[name] += 1
    return True


def make(seed="puzzles"):
    random, found, tally = Random(seed), {level: [] for level in LEVELS}, Counter()
    answers = {level: random.sample([*Direction] * (PER_LEVEL // 4), PER_LEVEL) for level in LEVELS}
    for game in count():
        if not any(answers.values()):
            break
        tally["games"] += 1
        last = -APART
        for move, board in enumerate(boards_of(f"{seed}-{game}")):
            if move < last + APART or board.top_tile < 128 or board.cells.count(0) > 4:
                continue
            if len(board.legal_moves) < 3 or not homes(board):
                continue
            seems_best, lead = label(board, GLANCE_MS)
            if lead < LEAD or not answers[level := level_of(board, seems_best)]:
                continue
            best, lead = label(board, LABEL_MS)
            if lead < LEAD or best is not seems_best:
                continue
            tally["labelled"] += 1
            puzzle = turned(Puzzle(level, board, best), answers[level][-1], random)
            if passes(puzzle, tally):
                found[level].append((lead, puzzle))
                answers[level].pop()
                last = move
        print(dict(tally), {level: len(found[level]) for level in LEVELS}, file=sys.stderr)
    lines = [f"# Engine-labelled, by `python -m tests.bench.puzzle_set make {seed}`."]
    for level in LEVELS:
        ranked = sorted(found[level], key=lambda each: -each[0])
        lines += [f"{level}\t{puzzle.board}\t{puzzle.best}" for _, puzzle in ranked]
    BUNDLED.write_text("\n".join(lines) + "\n")


def check():
    """Trials with tiles that played no part in the choice."""
    leads = [lead_in_moves(puzzle.board, puzzle.best, "check") for puzzle in bundled()]
    print(f"The answer lasts longest in {sum(lead > 0 for lead in leads)} of {len(leads)} puzzles,")
    print(f"by a median of {median(leads):.1f} moves and at least {min(leads):.1f}.")


if __name__ == "__main__":
    {"make": make, "check": check}[sys.argv[1]](*sys.argv[2:])
