"""Every claim is checked against a second, plainer account of the rules."""

import re
from functools import cache
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tui2048 import Board, Direction, Variant
from tui2048.core import board as core_board
from tui2048.engines.reasons import drawback, percent, reason, risks

CLASSIC = Variant("classic")


@st.composite
def positions(draw):
    rows, cols = draw(st.sampled_from([(2, 2), (2, 3), (3, 3), (4, 4), (4, 4), (3, 5)]))
    tiles = st.sampled_from([2, 4, 8, 16, 32, 64, 128, 256])
    cells = draw(st.lists(tiles, min_size=rows * cols, max_size=rows * cols))
    for at in draw(st.sets(st.integers(0, rows * cols - 1), min_size=1, max_size=rows * cols - 1)):
        cells[at] = 0
    goal, fours = draw(st.sampled_from([64, 512, 2048])), draw(st.sampled_from([0, 0.1, 0.5, 1]))
    return Board(rows, cols, cells), Variant("v", rows, cols, goal, fours, draw(st.booleans()))


def lanes(board, way):
    """The cells of each lane, from the wall that it slides to."""
    rows = [[(row, col) for col in range(board.cols)] for row in range(board.rows)]
    found = rows if way in ("left", "right") else list(zip(*rows, strict=True))
    return [lane[::-1] if way in ("right", "down") else lane for lane in found]


def fates(board, way):
    """The values that merge, one for each pair, and those that move without merging."""
    merged, moved = [], []
    for lane in lanes(board, way):
        waiting, end = [(at, board[cell]) for at, cell in enumerate(lane) if board[cell]], 0
        while waiting:
            at, value = waiting.pop(0)
            if waiting and waiting[0][1] == value:
                merged.append(waiting.pop(0)[1])
            elif at != end:
                moved.append(value)
            end += 1
    return merged, moved


@cache
def true_risk(board, way, variant, moves=3):
    after = board.slide(way).board
    if variant.ends_at_goal and variant.goal // 2 in fates(board, way)[0]:
        return 0
    if len(after.empty_cells) > 3:
        return 0
    fours, total = variant.four_chance, 0
    for cell in after.empty_cells:
        for value, chance in ((2, 1 - fours), (4, fours)):
            then = after.place((*cell, value))
            if then.stuck:
                total += chance
            elif moves > 1:
                total += chance * min(
                    true_risk(then, reply, variant, moves - 1) for reply in then.legal_moves
                )
    return total / len(after.empty_cells)


def corners_with(board, tile):
    return {(r, c) for r in (0, board.rows - 1) for c in (0, board.cols - 1) if board[r, c] == tile}


def has_pair(board, tile):
    every = lanes(board, "left") + lanes(board, "up")
    return any(board[a] == board[b] == tile for lane in every for a, b in pairwise(lane))


def holds(clause, claims):
    for pattern, check in claims.items():
        if found := re.fullmatch(pattern, clause):
            return check(*(int(word) if word.isdigit() else word for word in found.groups("")))
    raise AssertionError(f"nothing checks {clause!r}")


def check_reason(board, way, variant):
    after, (merged, moved) = board.slide(way).board, fates(board, way)
    risk = true_risk(board, way, variant)
    others = [true_risk(board, other, variant) for other in board.legal_moves if other != way]
    free = len(after.empty_cells)
    claims = {
        r"makes (\d+)": lambda tile: tile // 2 in merged,
        "wins": lambda: variant.goal // 2 in merged,
        "is the only move": lambda: board.legal_moves == (way,),
        "is the only safe move": lambda: risk == 0 < min(others),
        "is the least risky": lambda: 0 < risk < min(others),
        r"merges two (\d+)s": lambda tile: tile in merged,
        r"puts (\d+) in a corner": lambda t: corners_with(after, t) and not corners_with(board, t),
        r"keeps (\d+) in its corner": lambda t: corners_with(after, t) & corners_with(board, t),
        r"keeps the (\d+) in place": lambda t: t in board.cells and t not in merged + moved,
        r"lines up two (\d+)s": lambda t: has_pair(after, t) and not has_pair(board, t),
        r"frees (\d+) cells": lambda count: count == free - len(board.empty_cells),
        r"leaves (\d+) cells? free": lambda count: count == free,
    }
    for clause in reason(board, way, variant).split(" and "):
        assert holds(clause, claims), (board, way, clause)


def check_drawback(board, played, better, variant):
    worse, good = board.slide(played).board, board.slide(better).board
    (merged, moved), (well_merged, well_moved) = fates(board, played), fates(board, better)
    risk, less = (true_risk(board, way, variant) for way in (played, better))

    def near(said, chance):
        return abs(int(said.strip("<>%") or 0) - 100 * chance) <= 1

    claims = {
        r"misses making (\d+)": lambda t: t // 2 in well_merged and t // 2 not in merged,
        r"risks losing within 3 moves \((\S+%)(?:, against (\S+%))?\)": lambda high, low: (
            risk > less and near(high, risk) and near(low, less)
        ),
        r"pulls (\d+) out of its corner": lambda t: (
            all(worse[cell] < t for cell in corners_with(board, t))
            and any(good[cell] >= t for cell in corners_with(board, t))
        ),
        r"leaves (\d+) out of the corner": lambda t: (
            t in worse.cells
            and not corners_with(worse, t)
            and corners_with(good, t) | corners_with(good, 2 * t)
        ),
        r"shifts the (\d+) out of place": lambda t: t in moved and t not in well_moved,
        r"misses merging two (\d+)s": lambda t: t in well_merged and t not in merged,
        r"misses lining up two (\d+)s": lambda t: has_pair(good, t) and not has_pair(worse, t),
        r"leaves (\d+) cells? free instead of (\d+)": lambda few, more: (
            len(worse.empty_cells) == few < more == len(good.empty_cells)
        ),
        "leads to a weaker position": lambda: risk < less + 0.0101,
    }
    clause = drawback(board, played, better, variant)
    assert holds(clause, claims), (board, played, better, clause)


@settings(max_examples=2 * settings().max_examples)
@given(positions())
def test_every_claim_is_true_of_the_board(position):
    board, variant = position
    for way in board.legal_moves:
        check_reason(board, way, variant)
    for played, better in permutations(board.legal_moves, 2):
        check_drawback(board, played, better, variant)


@given(positions())
def test_risks_are_exact(position):
    board, variant = position
    expected = {way: true_risk(board, way, variant) for way in board.legal_moves}
    assert risks(board, variant) == pytest.approx(expected)


def test_the_weightiest_things_are_said():
    board = Board.parse("512 64 64 0/8 2 0 0/0 0 0 0/0 0 0 0")
    assert reason(board, Direction.LEFT, CLASSIC) == "merges two 64s and keeps 512 in its corner"
    assert drawback(board, Direction.DOWN, Direction.LEFT, CLASSIC) == "pulls 512 out of its corner"


def test_the_search_is_small_on_the_largest_board(monkeypatch):
    cells = [2 ** (3 + at) for at in range(256)]
    for at in (17, 100, 200):
        cells[at] = 0
    lanes_slid = []
    slide_lane = core_board._slide_lane
    monkeypatch.setattr(
        core_board, "_slide_lane", lambda lane: lanes_slid.append(1) or slide_lane(lane)
    )
    assert all(risks(Board(16, 16, cells), Variant("v", 16, 16)).values())
    assert len(lanes_slid) < 16 * 15_000


def test_a_possibility_is_never_shown_as_a_certainty():
    shown = [percent(chance) for chance in (0, 0.001, 0.1, 0.999, 1)]
    assert shown == ["0%", "<1%", "10%", ">99%", "100%"]
