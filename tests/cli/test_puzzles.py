import re
import subprocess
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import circling, lines, played, store
from tests.terminal import COMMAND
from tui2048 import Board, Direction
from tui2048.core.rules import Position
from tui2048.core.variant import CLASSIC
from tui2048.engines.danger import risks
from tui2048.engines.kept_reviews import KeptFault, KeptReview, keep
from tui2048.engines.puzzles import LEVELS, bundled
from tui2048.play.words import board_lines
from tui2048.storage.answers import add_answer, read_answers
from tui2048.storage.paths import Paths

PUZZLES = bundled()
ONE_WAY_OUT = Board.parse("512 64 8 4/256 16 4 2/4 8 32 8/2 0 64 4")
"""Left and down all but lose, and right is safe."""
ANYTHING_GOES = Board.parse("0 0 0 0/0 2 0 0/0 0 4 0/0 0 0 0")


def right(*numbers):
    return [PUZZLES[number].best for number in numbers]


def wrong(puzzle):
    return next(way for way in puzzle.board.legal_moves if way is not puzzle.best)


def drawn(board):
    return "\n".join(board_lines(board))


def asked(output):
    """The numbers of the bundled puzzles that were shown, in order."""
    numbers = {drawn(puzzle.board): number for number, puzzle in enumerate(PUZZLES)}
    return [numbers.get(board) for board in re.findall(r"best move\.\n((?:.*\n){3}.*)", output)]


def review(home, keys, *boards, id="game", **start):
    store(home, played(keys, **start)[1], id)
    faults = tuple(
        KeptFault(Position(b, moves=11), Direction.DOWN, Direction.RIGHT) for b in boards
    )
    keep(Paths.find(), KeptReview(id, "expectimax", CLASSIC, 50, faults))


def test_the_set_runs_from_easy_to_hard_and_cannot_be_guessed():
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 100
    assert [p.level for p in PUZZLES] == sorted((p.level for p in PUZZLES), key=LEVELS.index)
    assert set(Counter((p.level, p.best) for p in PUZZLES).values()) == {len(PUZZLES) // 12}
    for puzzle in PUZZLES:
        risk = risks(puzzle.board, CLASSIC)
        assert len(risk) >= 3
        assert risk[puzzle.best] == min(risk.values())


def test_a_move_gets_a_verdict_and_a_reason_and_no_game_is_stored(cli, home):
    said = cli("puzzles", input=lines([*right(0), wrong(PUZZLES[1])])).stdout
    assert f"Correct. {PUZZLES[0].best.capitalize()} " in said
    assert re.search(rf"Missed\. \w+ .+\. Best is {PUZZLES[1].best}: it .+\.", said)
    assert "1 of 120 solved, 1 to retry." in said
    assert not (home / "games").exists()
    assert cli("stats").stdout == "No games yet.\n"


def test_only_a_legal_move_is_an_answer(cli, home):
    review(home, circling(2000), ONE_WAY_OUT)
    said = cli("puzzles", input="W\n\x1b[2J\nhint\nq\nright\n").stdout
    assert "Nothing moves up." in said
    assert said.count("Unknown move") == 2
    assert "\x1b" not in said
    assert not (home / "puzzles.txt").exists()


def test_a_missed_puzzle_comes_back_until_it_is_solved(cli):
    miss = wrong(PUZZLES[0])
    assert asked(cli("puzzles", input=lines([miss, *right(1, 2, 3), miss])).stdout) == [
        0, 1, 2, 3, 0, 4,
    ]  # fmt: skip
    assert asked(cli("puzzles", input=lines(["skip"] * 5)).stdout) == [0, 4, 5, 6, 7, 8]
    assert asked(cli("puzzles", input=lines(right(0))).stdout) == [0, 4]
    assert asked(cli("puzzles").stdout) == [4]


def test_a_level_that_is_all_solved_starts_again(cli):
    said = cli("puzzles", "--level", "HARD", input=lines(right(*range(80, 120), 80))).stdout
    assert asked(said) == [*range(80, 120), 80, 81]
    assert "40 of 40 solved." in said


def test_own_mistakes_come_first_if_they_have_one_answer(cli, home):
    assert "Review a finished game" in cli("puzzles", "--level", "yours").stdout
    review(home, circling(2000), ANYTHING_GOES, ONE_WAY_OUT)
    said = cli("puzzles", input="left\n").stdout
    assert re.search(rf"From move 12 of your game of .*\n{re.escape(drawn(ONE_WAY_OUT))}", said)
    assert "Left risks losing within 3 moves (90%). Best is right" in said
    assert "0 of 1 solved, 1 to retry" in cli("puzzles", "--level", "yours").stdout


def test_no_puzzle_comes_from_the_tiles_of_a_live_unassisted_game(cli, home):
    def offered():
        return drawn(ONE_WAY_OUT) in cli("puzzles", "--level", "yours").stdout

    review(home, circling(20), ONE_WAY_OUT)
    assert not offered()
    review(home, circling(2000), ONE_WAY_OUT)
    assert offered()
    store(home, played("dw", time=1_700_000_000.0)[1], "same-seed")
    assert not offered()


def test_two_terminals_keep_each_others_answers(cli):
    with subprocess.Popen(
        [COMMAND, "puzzles"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as first:
        assert first.stdout.readline().startswith("Puzzles: 0 of")
        cli("puzzles", input=lines(["skip", *right(1, 2)]))
        first.communicate(lines(right(0)))
    assert asked(cli("puzzles").stdout) == [3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_edited_file_of_answers_still_counts(cli, home, encoding):
    text = f"{PUZZLES[0].key.upper()}  Solved\r\n\r\nnonsense é\r\n{PUZZLES[1].key}\tsolved"
    (home / "puzzles.txt").write_text(text, encoding)
    cli("puzzles", input=lines(right(2)))
    assert asked(cli("puzzles").stdout) == [3]


@given(st.binary(max_size=60))
def test_damage_costs_no_other_answer(home, damage):
    path = home / "puzzles.txt"
    path.write_bytes(b"0123456789ab missed\n" + damage)
    add_answer(path, ("ba9876543210", True))
    first, *_, last = read_answers(path)
    assert (first, last) == (("0123456789ab", False), ("ba9876543210", True))


def test_puzzles_go_on_when_answers_cannot_be_kept(cli, home):
    (home / "puzzles.txt").mkdir()
    done = cli("puzzles", input=lines(right(0, 1)))
    assert asked(done.stdout) == [0, 1, 2]
    assert done.stderr.count("not being saved") == 1
