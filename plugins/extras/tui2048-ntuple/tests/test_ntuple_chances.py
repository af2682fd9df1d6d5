"""The chances, the player that they are about, and the odds behind them."""

from statistics import fmean

import numpy as np
import pytest
import tui2048_ntuple
from tui2048_ntuple.archive import WeightsError
from tui2048_ntuple.bitboard import pack, ranks_of
from tui2048_ntuple.odds import FILE_NAME, Odds
from tui2048_ntuple.train import odds as training

from tui2048 import Board, Budget, Variant

ENGINE = tui2048_ntuple.tui2048_hint_engines()[0]


@pytest.fixture(scope="module")
def player() -> training.FastPlayer:
    return training.FastPlayer(seed=7)


@pytest.mark.parametrize(
    ("position", "target"),
    [
        ("512 256 64 8/16 32 8 4/8 16 4 2/2 8 16 0", 2048),
        ("8192 4096 2048 1024/4 32 64 128/2 8 4 0/0 2 0 0", 16384),
        ("16384 8192 4096 2/2048 1024 256 4/64 32 8 2/4 8 0 0", 32768),
        ("16384 8192 4096 2048/128 256 512 1024/64 32 16 8/0 2 2 4", 32768),
    ],
)
def test_chances_come_true_and_tell_moves_apart(
    player: training.FastPlayer, position: str, target: int
) -> None:
    board = Board.parse(position)
    found = ENGINE.chances(board, Budget(30))
    assert found == ENGINE.chances(board, Budget(30))
    assert (found.target, set(found.moves)) == (target, set(board.legal_moves))
    assert min(found.moves.values()) < 0.9 * max(found.moves.values())
    for move, chance in found.moves.items():
        after = pack(ranks_of(board.slide(move).board.cells))
        made = fmean(player.play(after, target.bit_length() - 1)[0] for _ in range(1000))
        assert chance == pytest.approx(made, abs=0.1)


def test_making_the_tile_is_certain_and_a_dead_end_hopeless() -> None:
    made = ENGINE.chances(Board.parse("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"), Budget(1))
    assert made.moves["left"] == 1
    dead = ENGINE.chances(Board.parse("8 16 8 16/16 8 16 8/8 16 8 16/32 64 32 0"), Budget(1))
    assert dead.moves["right"] == 0


@pytest.mark.parametrize(
    ("top", "variant"),
    [
        (32768, Variant("classic")),
        (2, Variant("even", four_chance=0.5)),
        (2, Variant("short", goal=64, ends_at_goal=True)),
    ],
)
def test_it_gives_none_that_were_not_measured(top: int, variant: Variant) -> None:
    assert ENGINE.chances(Board(4, 4, (top, *[0] * 15)), Budget(1, variant)) is None


def test_the_command_writes_odds_that_load(tmp_path) -> None:
    training.main([str(tmp_path), "--games", "20"])
    odds = Odds.read(tmp_path / FILE_NAME)
    assert odds.shares[0] > 0.7 and np.isfinite(odds.factors).all()
    (tmp_path / FILE_NAME).write_text('{"shares": [1]}')
    with pytest.raises(WeightsError, match="cannot read the odds"):
        Odds.read(tmp_path / FILE_NAME)
