"""The plugin as the host sees it, with the shipped weights."""

import math
import subprocess
import sys
from random import Random

import pytest
import tui2048_ntuple
from hypothesis import given, settings
from hypothesis import strategies as st
from tui2048_ntuple.archive import SHIPPED
from tui2048_ntuple.bitboard import TOP_RANK
from tui2048_ntuple.stages import fitted

from tui2048 import Board, Budget, Direction, Variant

ENGINE = tui2048_ntuple.tui2048_hint_engines()[0]
CLASSIC = Variant(name="classic")


def ranks_up_to(top: int) -> st.SearchStrategy[list[int]]:
    return st.lists(st.integers(0, 4) | st.integers(0, top), min_size=16, max_size=16)


def board_of(ranks: list[int]) -> Board:
    return Board(4, 4, tuple((1 << rank) & ~1 for rank in ranks))


def best(position: str, variant: Variant = CLASSIC) -> Direction:
    values = ENGINE.evaluate(Board.parse(position), Budget(2, variant))
    return max(values, key=values.__getitem__)


@pytest.fixture(scope="module", autouse=True)
def prepared() -> None:
    ENGINE.prepare(CLASSIC)


def test_importing_the_plugin_loads_nothing_heavy() -> None:
    check = "import sys, tui2048_ntuple; assert not {'numpy', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_it_supports_only_4x4() -> None:
    assert ENGINE.supports(CLASSIC)
    assert not ENGINE.supports(Variant(name="wide", rows=2, cols=8))


def test_the_shipped_data_fits_in_25_mb() -> None:
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 25_000_000


@pytest.mark.parametrize("top", [12, 40])
@settings(max_examples=60)
@given(st.data(), st.sampled_from([0, 0.01, 1]), st.sampled_from([0, 0.1, 1]))
def test_it_values_exactly_the_legal_moves(top: int, data, ms: float, four_chance: float) -> None:
    ranks = data.draw(ranks_up_to(top))
    board = board_of(ranks)
    values = ENGINE.evaluate(board, Budget(ms, Variant(name="any", four_chance=four_chance)))
    assert set(values) == set(board.legal_moves)
    assert all(math.isfinite(value) and value >= 0 for value in values.values())


@pytest.mark.parametrize(
    "ranks",
    [[0] * 16, [*range(1, 17)], [*range(16)], [*range(1, 16), 15], [*range(1, 16), 14], [60] * 16],
)
def test_extreme_boards(ranks: list[int]) -> None:
    board = board_of(ranks)
    assert set(ENGINE.evaluate(board, Budget(1, CLASSIC))) == set(board.legal_moves)


@given(ranks_up_to(40))
def test_downgrading_keeps_the_order_of_the_tiles(ranks: list[int]) -> None:
    shown = fitted(ranks)
    assert sorted(shown)[-2:] < [TOP_RANK, TOP_RANK] and max(shown) <= TOP_RANK
    pairs = sorted(set(zip([0, *ranks], [0, *shown], strict=True)))
    assert [after for _, after in pairs] == sorted({0, *shown})


@pytest.mark.parametrize(
    ("ranks", "shown"),
    [
        ([15, 14, 13, 12, 1], [15, 14, 13, 12, 1]),
        ([15, 15, 3, 2, 1], [14, 14, 3, 2, 1]),
        ([17, 15, 3, 2, 1], [15, 14, 3, 2, 1]),
    ],
)
def test_only_what_does_not_fit_is_downgraded(ranks: list[int], shown: list[int]) -> None:
    assert fitted(ranks) == shown


@pytest.mark.parametrize(
    ("position", "until"),
    [
        ("16384 8192 4096 2048/128 256 512 1024/64 32 16 8/0 2 2 4", 32768),
        ("16384 8192 4096 2/2048 1024 512 4/128 128 256 2/0 0 0 4", 32768),
        ("32768 16384 8192 4096/256 512 1024 2048/256 0 2 0/0 0 0 0", 65536),
        ("4096 2048 1024 512/32 64 128 256/32 0 0 0/2 0 0 0", 8192),
    ],
)
def test_it_completes_a_chain(position: str, until: int) -> None:
    assert play(Board.parse(position), total=until + 100).top_tile == until


def test_it_builds_the_fourth_large_tile_into_a_block() -> None:
    board = play(Board.parse("16384 8192 4096 2/4 8 2 0/0 0 0 0/0 0 0 0"), total=31_800)
    rows = board.grid
    assert sorted(tile for row in rows[:2] for tile in row[:3])[1:] == [
        1024 << rank for rank in range(5)
    ]


def test_late_values_are_the_same_in_every_corner() -> None:
    board = Board.parse("16384 8192 4096 2/2048 1024 512 4/256 64 8 2/4 8 0 0")
    turned = Board(4, 4, board.cells[::-1])
    values, others = (ENGINE.evaluate(each, Budget(0.1)) for each in (board, turned))
    assert others == pytest.approx({"up": values["down"], "left": values["right"]}, rel=1e-3)


def test_it_avoids_a_move_that_must_lose() -> None:
    assert best("8 16 32 64/16 32 64 128/32 128 256 512/8 32 1024 0") is Direction.DOWN


def test_it_uses_the_variants_odds() -> None:
    """After RIGHT a new 4 can merge and a new 2 ends the game; after DOWN it is the reverse."""
    position = "8 16 32 2/16 256 64 1024/32 512 2048 16/4 64 8 0"
    assert best(position, Variant(name="fours", four_chance=1)) is Direction.RIGHT
    assert best(position, Variant(name="twos", four_chance=0)) is Direction.DOWN


def test_it_wins_a_game() -> None:
    assert play(Board.parse("2 0 0 0/0 0 0 0/0 0 2 0/0 0 0 0"), total=2200).top_tile == 2048


def play(board: Board, total: int) -> Board:
    """Until the tiles add up to `total`, or the game is lost."""
    random = Random(0)
    while board.legal_moves and sum(board.cells) < total:
        cells = list(board.slide(best(str(board))).board.cells)
        cell = random.choice([cell for cell, tile in enumerate(cells) if not tile])
        cells[cell] = 4 if random.random() < 0.1 else 2
        board = Board(4, 4, tuple(cells))
    return board
