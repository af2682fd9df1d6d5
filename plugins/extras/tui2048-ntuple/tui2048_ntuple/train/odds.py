"""Measure the odds that turn the shipped networks' values into chances, and write them."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from tui2048_ntuple.bitboard import add_tile, slides
from tui2048_ntuple.chances import SHORTEST_PLAYOUT
from tui2048_ntuple.judge import judge_for
from tui2048_ntuple.odds import (
    CHAPTERS,
    FILE_NAME,
    PHASES,
    RATIOS,
    TARGETS,
    Floats,
    Integers,
    Odds,
    chapters_of,
    nearness,
    phases_of,
)
from tui2048_ntuple.playouts import MADE, Trail, play_out
from tui2048_ntuple.stages import Stage
from tui2048_ntuple.train.command import count
from tui2048_ntuple.train.selfplay import OPENINGS

_MAX_SLIPS = 6
_WELL_SEEN = 400
_HORIZON = 1500
"""By then a slip has had its effect, and the phase's share is less noisy than one game's end."""
_BRIEF = 2
"""A chapter with no more samples than this was only passed through in a chain of merges."""
_SMOOTHNESS = 4
"""With few examples, a factor stays near its neighbours."""


class FastPlayer:
    """Plays to the next big tile or to the end."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self._judges = judge_for(Stage.MAIN), judge_for(Stage.LATE)

    def play(self, after: int, target: int) -> tuple[bool, Trail]:
        """Whether it makes the rank `target` from a board that awaits its tile, and its moves."""
        # Every move adds at least a 2, so no game can last longer.
        draws = self.random.random(1 << target)
        trail = np.empty((len(draws), 2), np.int64)
        ending, steps, _ = play_out(self._judges, after, target, draws, trail)
        return ending == MADE, trail[:steps]

    def slip(self, after: int) -> int:
        """Make a few random moves, stopping short of one that ends the game."""
        for _ in range(self.random.integers(_MAX_SLIPS + 1)):
            board = add_tile(after, self.random.random())
            if moved := [option for option, _ in slides(board) if option != board]:
                after = moved[self.random.integers(len(moved))]
        return after


def measure(games: int, seed: int) -> Odds:
    player = FastPlayer(seed)
    seen, made, total = np.zeros((3, PHASES))
    recoveries = []
    for after in np.resize(OPENINGS, games).tolist():
        for target in TARGETS:
            success, trail = player.play(after, target)
            # Neighbouring boards say much the same, and the last one may hold the target already.
            sample = trail[player.random.integers(4) : -1 : 4]
            phases = phases_of(sample[:, 0])
            visits = np.bincount(phases, minlength=PHASES)
            seen += visits
            made += visits * success
            total += np.bincount(phases, sample[:, 1], PHASES)
            chapters = chapters_of(phases)
            for chapter in np.flatnonzero(np.bincount(chapters) > _BRIEF):
                tidy = player.random.choice(sample[chapters == chapter, 0])
                recoveries.append(_recovery(player, tidy, target))
            if not success:
                break
            after = trail[-1, 0]
    shares, usual = _mean(made, seen), np.maximum(_mean(total, seen), 1).round()
    return Odds(shares, usual, np.array([*_factors(shares, usual, np.concatenate(recoveries))]))


def _recovery(player: FastPlayer, tidy: int, target: int) -> Integers:
    """Slip and play on. From where a playout would end, rows of a phase, a value and a fate.

    The fate is the phase after `_HORIZON` moves; or `PHASES` for a loss, and one more for the tile.
    """
    made, trail = player.play(player.slip(tidy), target)
    boards, values = trail[SHORTEST_PLAYOUT - 1 : -1][:128:16].T
    later = phases_of(trail[_HORIZON:-1][:1, 0])
    fate = later[0] if len(later) else PHASES + made
    return np.column_stack([phases_of(boards), values, np.full(len(boards), fate)])


def _mean(sums: Floats, seen: Floats) -> Floats:
    """A mean for each phase. One that was hardly seen takes the mean of the last that was."""
    known = seen >= min(_WELL_SEEN, seen[0])
    source = np.maximum.accumulate(np.where(known, np.arange(PHASES), 0))
    return np.asarray(sums[source] / seen[source])


def _factors(shares: Floats, usual: Floats, recoveries: Integers) -> Iterator[Floats]:
    """For each chapter, the least-squares fit to what came of the recoveries."""
    steps = np.diff(np.eye(len(RATIOS)), axis=0)
    worth = np.append(shares, [0, 1])
    for chapter in range(CHAPTERS):
        phases, values, fates = recoveries[chapters_of(recoveries[:, 0]) == chapter].T
        terms = nearness(values / usual[phases]) * shares[phases, None]
        smooth = _SMOOTHNESS * shares[phases].sum() / max(len(phases), 1) * steps
        fitted = np.linalg.lstsq(np.vstack([terms, smooth]), np.pad(worth[fates], (0, len(steps))))
        yield fitted[0].clip(0)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tui2048_ntuple.train.odds", description=__doc__
    )
    parser.add_argument("folder", type=Path, help=f"where {FILE_NAME} is written")
    parser.add_argument("--games", type=count, required=True)
    parser.add_argument("--seed", type=count, default=1)
    options = parser.parse_args(argv)
    options.folder.mkdir(parents=True, exist_ok=True)
    measure(options.games, options.seed).write(options.folder / FILE_NAME)


if __name__ == "__main__":
    main()
