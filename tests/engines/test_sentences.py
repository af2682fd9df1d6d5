import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support import RISKY, boards
from tui2048 import Board, Chances, Direction, Variant
from tui2048.core.variant import CLASSIC
from tui2048.engines.checked import checked_answer
from tui2048.engines.counsel import Standing, counsel
from tui2048.engines.reasons import percent, risks
from tui2048.engines.sentences import hint_lines, in_full

TIDY = "256 64 16 0/8 4 0 0/2 0 0 0/0 0 0 2"
"""Only left and up keep the 256 in its corner."""


def hint(cli, position):
    return json.loads(cli("hint", position, "--engine", "guest", "--json").stdout)


@pytest.mark.parametrize("units", ["{}", "{} * 1e-9", "{} * 1e9 - 1e15", "({} - 50) * 3e306"])
def test_about_as_good_is_the_same_in_any_units_and_the_formation_is_kept(cli, engine, units):
    engine(
        "marks = {'down': 100, 'left': 99, 'up': 40, 'right': 0}\n"
        f"return {{move: {units.format('marks[move]')} for move in legal}}"
    )
    found = hint(cli, TIDY)
    assert (found["best"], next(iter(found["values"]))) == ("left", "down")
    assert found["sentence"] == (
        "Left. It keeps 256 in its corner and lines up two 2s. "
        "Down is about as good. Up and right are worse."
    )
    assert (found["target"], found["chances"]) == (None, None)
    played = cli("--from", TIDY, "--engine", "guest", input="autoplay\n").stdout
    assert re.search(r"^(\w+)\. (Merged|Nothing)", played, re.MULTILINE)[1] == "Down"


def test_two_moves_are_weighed_by_what_a_move_usually_costs(cli, engine):
    engine("return {m: at * (1 if sum(board.cells) == 12 else 99) for at, m in enumerate(legal)}")
    assert hint(cli, "2 4 0 0/4 2 0 0/0 0 0 0/0 0 0 0")["sentence"].endswith("about as good.")


def test_of_an_engine_with_only_a_best_move_no_more_is_said_than_is_known(cli, engine):
    engine("return 'left' if 'left' in legal else 'right'")
    assert hint(cli, "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")["sentence"] == (
        "Left. It merges two 2s. Right is about as good. Down is no more risky."
    )
    assert hint(cli, RISKY)["sentence"].endswith("3 moves (19%). Down is safer (0%).")


def test_an_engine_that_fails_only_elsewhere_still_gives_its_hint(cli, engine):
    engine(f"assert str(board) == {TIDY!r}\nreturn room")
    assert hint(cli, TIDY)["best"] in ("left", "up")


def test_chances_are_said_with_whose_they_are_and_decide_what_is_close(cli, engine):
    moves = {"up": 0.8, "left": 0.799, "down": 0.5, "right": 0.042}
    engine(options=f"chances=lambda board, budget: Chances(512, {moves}, 'a novice')")
    found = hint(cli, TIDY)
    assert (found["target"], found["chances"], found["chances_for"]) == (512, moves, "a novice")
    assert cli("hint", TIDY, "--engine", "guest").stdout.endswith(
        "Left is about as good. Down and right are worse. "
        "Chance of 512 for a novice: up 80%, left 80%, down 50%, right 4.2%.\n"
    )


def test_a_much_better_chance_overrules_the_values():
    board = Board.parse(TIDY)
    advice = checked_answer(dict(zip(Direction, (4, 3, 2, 1), strict=True)), board.legal_moves)
    chances = Chances(512, dict(zip(Direction, (0.5, 0.5, 0.9, 0.5), strict=True)), "anyone")
    assert counsel(board, CLASSIC, advice, chances, []).move == "down"


@given(boards(4), st.permutations([0, 1, 50, 100]), st.booleans())
def test_a_real_risk_is_said_at_every_length(board, marks, only_best):
    assume(board.legal_moves and board.top_tile < 10**6)
    variant = Variant("any", board.rows, board.cols)
    values = dict(zip(board.legal_moves, marks, strict=False))
    advice = checked_answer(board.legal_moves[0] if only_best else values, board.legal_moves)
    found, risk = counsel(board, variant, advice, None, []), risks(board, variant)
    lines = hint_lines(found)
    assert len(lines[-1]) <= 34
    assert all(found.move in line.lower() for line in lines)
    for way, standing in found.others.items():
        assert (standing is Standing.DANGEROUS) == (risk[way] >= risk[found.move] + 0.01)
        assert standing is not Standing.DANGEROUS or percent(risk[way]) in in_full(found)
    if risk[found.move] >= 0.01 or Standing.DANGEROUS in found.others.values():
        assert all("%" in line for line in lines)
