"""The packed board follows the host's rules."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tui2048_ntuple import bitboard
from tui2048_ntuple.bitboard import DIRECTIONS, TOP_RANK, pack
from tui2048_ntuple.train.selfplay import seed_thread

from tui2048 import Board, Direction


def ranks_up_to(top: int) -> st.SearchStrategy[list[int]]:
    """Boards of a few different tiles, so that merges are common."""
    alphabets = st.lists(st.integers(0, top), min_size=1, max_size=8)
    return alphabets.flatmap(lambda some: st.lists(st.sampled_from(some), min_size=16, max_size=16))


def board_of(packed: int) -> Board:
    return Board(4, 4, tuple((1 << (packed >> 4 * cell & 15)) & ~1 for cell in range(16)))


@given(ranks_up_to(TOP_RANK - 1))
def test_slides_match_the_host(ranks: list[int]) -> None:
    packed = pack(ranks)
    for direction, (after, points) in zip(DIRECTIONS, bitboard.slides(packed), strict=True):
        slide = board_of(packed).slide(Direction(direction))
        assert (board_of(after), points, after != packed) == (
            slide.board,
            slide.points,
            slide.moved,
        )


def test_top_tiles_do_not_overflow_into_a_neighbour() -> None:
    packed = pack([TOP_RANK] * 16)
    assert bitboard.slides(packed) == ((packed, 0),) * 4


@given(ranks_up_to(TOP_RANK))
def test_symmetries_are_the_rotations_and_their_mirrors(ranks: list[int]) -> None:
    expected = []
    rows = [ranks[start : start + 4] for start in range(0, 16, 4)]
    for _ in range(4):
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]
        expected += [pack([rank for row in view for rank in row]) for view in (rows, rows[::-1])]
    assert sorted(bitboard.symmetries(pack(ranks))) == sorted(expected)


@given(ranks_up_to(TOP_RANK), st.integers(0, TOP_RANK))
def test_cells_of_finds_a_rank(ranks: list[int], wanted: int) -> None:
    assert bitboard.cells_of(pack(ranks), wanted) == pack([rank == wanted for rank in ranks])


def test_new_tiles_have_the_classic_odds() -> None:
    seed_thread(0)
    packed = pack([0, 3, 4, 5] * 4)
    added = Counter(bitboard.add_random_tile(packed) - packed for _ in range(20_000))
    shares = {tile: times / added.total() for tile, times in added.items()}
    odds = {
        rank << 16 * row: (0.9 if rank == 1 else 0.1) / 4 for row in range(4) for rank in (1, 2)
    }
    assert shares == pytest.approx(odds, abs=0.01)
