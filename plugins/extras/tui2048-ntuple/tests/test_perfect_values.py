"""The `perfect` engine beside known figures, and beside a plain search that shares no code."""

from functools import cache
from math import isfinite

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tui2048_ntuple.perfect import oracle, perfect_engine
from tui2048_ntuple.perfect.check import compare
from tui2048_ntuple.perfect.rules import Rules
from tui2048_ntuple.perfect.table import TableFile

from tui2048 import Board, Budget, Exact, Tile, Variant

VARIANTS = [
    Variant("2x2", 2, 2),
    Variant("tall", 3, 2, goal=16, four_chance=0.5, ends_at_goal=True),
    Variant("twos", 2, 3, goal=16, four_chance=0, ends_at_goal=True),
    Variant("fours", 2, 2, four_chance=1),
    Variant("short", 4, 2, goal=4, four_chance=0, ends_at_goal=True),
    Variant("lucky", 2, 2, goal=4, four_chance=0.9, ends_at_goal=True),
    Variant("square", 3, 3, goal=4, four_chance=0, ends_at_goal=True),
]
SMALL = Variant("2x3", 2, 3)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def engine_for(variant):
        engine, path = perfect_engine(), tmp_path_factory.mktemp("tables") / "table"
        table = engine.table(variant)
        with path.open("w+b") as file:
            shares = list(table.write(file))
        assert shares == sorted(shares) and shares[-1] == 1
        assert path.stat().st_size <= table.megabytes * 1e6 + 10_000
        table.read(path)
        return engine, path

    return engine_for


@cache
def searched(board, move, variant, target):
    """The mean points from `move` on, or with a `target` the best chance of that."""
    slide = board.slide(move)
    if target and slide.board.top_tile >= target:
        return 1
    total, empty = 0 if target else slide.points, slide.board.empty_cells
    for cell in () if wins(board, move, variant) else empty:
        for value, odds in ((2, 1 - variant.four_chance), (4, variant.four_chance)):
            after = slide.board.place(Tile(*cell, value))
            ways = after.legal_moves if odds else ()
            ways = [way for way in ways if wins(after, way, variant)] or ways
            best = max((searched(after, way, variant, target) for way in ways), default=0)
            total += odds * best / len(empty)
    return total


def wins(board, move, variant):
    return variant.ends_at_goal and variant.goal in board.slide(move).merges


def boards(variant, tiles):
    cells = st.tuples(*[st.sampled_from(tiles)] * (variant.rows * variant.cols))
    every = cells.map(lambda cells: Board(variant.rows, variant.cols, cells))
    return every.filter(lambda board: board.legal_moves)


@pytest.mark.parametrize("shape", ["2x2", "2x3", "2x4"])
def test_the_known_figures(shape):
    checked = [(figure, known) for _, figure, known in compare(shape) if known]
    assert checked and all(figure == known for figure, known in checked)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
@settings(max_examples=12)
@given(data=st.data())
def test_any_position_has_the_values_and_chances_of_a_full_search(built, variant, data):
    largest = {4: 64, 6: 8}.get(variant.rows * variant.cols, 2)  # Or the search takes minutes.
    board = data.draw(boards(variant, [0, 0, *(2 << n for n in range(6) if 2 << n <= largest)]))
    engine, budget = built(variant)[0], Budget(30, variant)
    values, chances = engine.evaluate(board, budget), engine.chances(board, budget)
    assert isinstance(values, Exact) and chances.target >= 2 * board.top_tile
    for found, target in ((values, None), (chances.moves, chances.target)):
        truth = {move: searched(board, move, variant, target) for move in board.legal_moves}
        assert found == pytest.approx(truth, rel=1e-6, abs=1e-7)


@settings(max_examples=40)
@given(boards(SMALL, [0, 0, 2, 4, 128, 4096, 16384, 32768, 1 << 70]))
@example(Board.parse("16384 16384 0/16384 16384 0"))
def test_any_tiles_get_an_answer_and_an_estimate_says_that_it_is_one(built, board):
    engine, budget = built(SMALL)[0], Budget(0, SMALL, counted=True)
    values = engine.evaluate(board, budget)
    assert set(values) == set(board.legal_moves) and all(map(isfinite, values.values()))
    exact = isinstance(values, Exact)
    assert exact == bool(engine.chances(board, budget))
    assert exact != ("estimate" in engine.explain(board, board.legal_moves[0]))


def test_a_solve_that_is_cut_short_is_not_called_exact(built, monkeypatch):
    engine, board = built(SMALL)[0], Board.parse("1024 0 0/0 0 2")
    whole = engine.evaluate(board, Budget(0, SMALL))
    monkeypatch.setattr(oracle, "_LEAST_COUNTED_BOARDS", 500)
    part = engine.evaluate(board, Budget(0, SMALL, counted=True))
    assert isinstance(whole, Exact) and not isinstance(part, Exact)
    assert all(0 < part[move] < whole[move] for move in whole)


@given(st.data())
def test_a_damaged_table_is_deleted_and_never_believed(built, tmp_path_factory, data):
    variant = VARIANTS[0]
    sound = built(variant)[1].read_bytes()
    at = data.draw(st.integers(0, len(sound) - 1))
    flipped = sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]
    other = built(VARIANTS[3])[1].read_bytes()
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data.draw(st.sampled_from([sound[:at], sound[at + 1 :], flipped, other])))
    rules = Rules.of(variant)

    def contents(path):
        table = TableFile(rules, path)
        return table.firsts, [table.block(number) for number in range(len(table.firsts))]

    try:  # A flipped bit can be harmless, as in a gzip header.
        assert contents(path) == contents(built(variant)[1])
    except ValueError as error:
        assert "damaged" in str(error) and not path.exists()
