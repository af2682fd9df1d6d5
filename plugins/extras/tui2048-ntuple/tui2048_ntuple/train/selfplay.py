"""Which positions the main network learns from: its own games, their endings, and messes."""

import numpy as np

from tui2048_ntuple.bitboard import CELLS, TOP_RANK, add_random_tile, cells_of, slides
from tui2048_ntuple.native import inlined, kernel
from tui2048_ntuple.network import prefetch_entries
from tui2048_ntuple.train.learning import ErrorSums, Steps, Weights, learn, value

OPENINGS = np.array([rank << 4 * cell for rank in [2] + [1] * 9 for cell in range(CELLS)], np.int64)
"""A single tile anywhere, a 2 or a 4 in the classic proportion."""

GOAL = 14
"""The rank of 16384. Going past the main stage leaves no edge for its search to fall off."""
LONGEST_EPISODE = 1 << 16

_RESTARTS = 8
_MOVES_PAST_GOAL = 64
"""Search only glances past the goal, so a restart stops soon after it."""
_MOVES_PER_RESCUE = 100
_RESCUE_MOVES = 32


@inlined
def _best_move(weights: Weights, board: int) -> tuple[int, int, float]:
    """The best move's board, points and worth; the same board and nothing if there is no move."""
    options = slides(board)
    for after, _ in options:
        if after != board:
            prefetch_entries(weights, after)
    best, best_points, best_worth = board, 0, 0.0
    for after, points in options:
        if after != board:
            worth = points + value(weights, after)
            if best == board or worth > best_worth:
                best, best_points, best_worth = after, points, worth
    return best, best_points, best_worth


@kernel
def _play(weights: Weights, steps: Steps, start: int, past_goal: int) -> tuple[int, int, float]:
    """Play on from `start` into `steps`, until that is full or `past_goal` moves after the goal.

    Returns the number of steps, how many came before the goal, and the worth of what would follow.
    """
    steps[0, 0], steps[0, 1] = start, 0
    length = before_goal = 1
    while True:
        board = add_random_tile(steps[length - 1, 0])
        after, points, worth = _best_move(weights, board)
        if after == board or length == len(steps) or length - before_goal == past_goal:
            return length, before_goal, worth
        steps[length, 0], steps[length, 1] = after, points
        if cells_of(after, TOP_RANK):
            return length + 1, before_goal, worth - points
        if before_goal == length and not cells_of(after, GOAL):
            before_goal += 1
        length += 1


@inlined
def mess_up(after: int, moves: int) -> int:
    """Make random moves, stopping short of one that would end the game."""
    for _ in range(moves):
        board = add_random_tile(after)
        legal = 0
        for option, _points in slides(board):
            if option != board:
                legal += 1
                if np.random.random() * legal < 1:
                    after = option
    return after


@kernel
def _episode(
    weights: Weights, sums: ErrorSums, steps: Steps, start: int, past_goal: int
) -> tuple[int, int]:
    length, before_goal, worth = _play(weights, steps, start, past_goal)
    learn(weights, sums, steps[:length], worth)
    return length, before_goal


@kernel
def practise(
    weights: Weights, sums: ErrorSums, steps: Steps, quota: int
) -> tuple[int, int, int, int]:
    """Learn from at least `quota` moves, using `steps` as working space.

    Returns the moves made, the whole games among them, their total score and their goals reached.
    """
    rescue, game = steps[:_RESCUE_MOVES], steps[_RESCUE_MOVES:]
    moves = games = score = goals = 0
    while moves < quota:
        opening = OPENINGS[np.random.randint(0, len(OPENINGS))]
        length, before_goal = _episode(weights, sums, game, opening, len(game))
        moves += length
        games += 1
        goals += before_goal < length
        for step in range(length):
            score += game[step, 1]

        # People ask for hints on boards that good play never visits, mostly early in a game.
        for _ in range(length // _MOVES_PER_RESCUE):
            tidy = game[int(before_goal * np.random.random() ** 2), 0]
            messy = mess_up(tidy, np.random.randint(1, _RESCUE_MOVES + 1))
            moves += _episode(weights, sums, rescue, messy, _RESCUE_MOVES)[0]

        # Games are decided in their last moves, so each restart begins halfway closer to the end.
        for _ in range(_RESTARTS):
            middle = game[before_goal // 2, 0]
            length, before_goal = _episode(weights, sums, game, middle, _MOVES_PAST_GOAL)
            moves += length
    return moves, games, score, goals


@kernel
def seed_thread(seed: int) -> None:
    """Seed the random numbers of compiled code, which each thread has to itself."""
    np.random.seed(seed)
