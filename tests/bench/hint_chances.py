"""Do the chances that `ntuple` gives come true?

    python tests/bench/hint_chances.py [GAME_FILE ...]

Positions come from seeded games of several styles, and from any files that `tui2048 import` takes.
Every legal move gets its chance, as in a hint. The moves of each style are sorted into tenths by
that chance. The player whose chance it is then plays on from the moves of each tenth, with fresh
random tiles, until it makes the target or loses. The odds were measured on other games.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

import tui2048_ntuple
from tui2048_ntuple.bitboard import pack, ranks_of
from tui2048_ntuple.train.odds import FastPlayer

import tui2048_hints
from tui2048 import Board, Direction
from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import CLASSIC
from tui2048.engines.checked import CheckedEngine
from tui2048.engines.hints import HINT_MS
from tui2048.engines.selfplay import random_move, slips
from tui2048.storage.formats.recognise import read_game

MOVES = {"ntuple": 100_000, "expectimax": 15_000, "corner": 15_000}
"""How many moves each engine plays, at 1 ms each. With slips, games are short, so it is fewer."""
ENDING = 20


class Forecast(NamedTuple):
    board: Board
    move: Direction
    target: int
    chance: float

    def comes_true(self, player):
        after = pack(ranks_of(self.board.slide(self.move).board.cells))
        return player.play(after, self.target.bit_length() - 1)[0]


def games_of(engine, share, moves, seed):
    """The boards of each game, until there have been `moves` in all."""
    games = []
    while sum(map(len, games)) < moves:
        started = start(CLASSIC, f"{seed}-{len(games)}", 0)
        position, boards = Position(started.board), []
        while not position.board.stuck and position.board.top_tile < 32768:
            boards.append(position.board)
            if slips(started.seed, position.moves, share):
                move = random_move(started.seed, position)
            else:
                move = engine.evaluate(position.board, 1).best
            position, _ = advance(started, position, move)
        games.append(boards)
    return games


def in_this_process(name):
    engines = tui2048_hints.tui2048_hint_engines() + tui2048_ntuple.tui2048_hint_engines()
    return CheckedEngine(next(engine for engine in engines if engine.name == name), CLASSIC)


def styles(arguments):
    for name, moves in MOVES.items():
        engine = in_this_process(name)
        yield name, games_of(engine, 0, moves, arguments.seed)
        yield f"{name}, 5% slips", games_of(engine, 0.05, min(moves, 30_000), arguments.seed)
    for path in arguments.files:
        timeline = read_game(path.read_bytes(), lambda *shape: CLASSIC).timeline
        yield path.name, [[position.board for position, _ in timeline.moves()]]


def forecasts(ntuple, games, count, random):
    """For each position, those of its moves. Endings are added, or the low tenths stay empty."""
    every = [board for game in games for board in game]
    boards = random.sample(every, min(count, len(every)))
    boards += [board for game in games for board in game[-ENDING:]]
    boards = list(dict.fromkeys(boards))
    answers = ((board, ntuple.chances(board, HINT_MS)) for board in boards)
    return [
        [Forecast(board, move, answer.target, chance) for move, chance in answer.moves.items()]
        for board, answer in answers
        if answer
    ]


def trial(moves, player, trials, random):
    """The mean chance and the share that came true, in percent."""
    tried = random.choices(moves, k=trials)
    came_true = fmean(move.comes_true(player) for move in tried)
    return 100 * fmean(move.chance for move in tried), 100 * came_true


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="*", help="4x4 games")
    parser.add_argument("--positions", type=int, default=1000, help="of each style")
    parser.add_argument("--trials", type=int, default=2000, help="for each tenth")
    parser.add_argument("--seed", default="chances")
    arguments = parser.parse_args()
    ntuple, random = in_this_process("ntuple"), Random(arguments.seed)
    player, high = FastPlayer(random.getrandbits(64)), []
    for style, games in styles(arguments):
        positions, tenths = forecasts(ntuple, games, arguments.positions, random), defaultdict(list)
        high += [moves for moves in positions if moves[0].target == 32768 and len(moves) > 1]
        for move in (move for moves in positions for move in moves):
            tenths[min(int(10 * move.chance), 9)].append(move)
        print(f"{style}: {len(games)} games, {len(positions)} positions")
        for tenth, moves in sorted(tenths.items()):
            said, true = trial(moves, player, arguments.trials, random)
            print(
                f"  from {10 * tenth:2}%: {len(moves):5} moves, "
                f"said {said:5.1f}, came true {true:5.1f}, off by {said - true:+.1f}",
                flush=True,
            )
    shares = [moves[-1].chance / moves[0].chance for moves in high if moves[0].chance]
    print(f"At 16384, {len(high)} positions: worst over best move's chance {median(shares):.2f}")
    for name, index in (("best", 0), ("worst", -1)):
        said, true = trial([moves[index] for moves in high], player, 5 * arguments.trials, random)
        print(f"  {name}-rated moves: said {said:.1f}, came true {true:.1f}")


if __name__ == "__main__":
    main()
