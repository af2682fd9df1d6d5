import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import boards
from tui2048 import Board
from tui2048.core.pasted.position import read_position
from tui2048.core.pasted.stream import read_positions
from tui2048.core.text import Problem
from tui2048.play.words import board_lines
from tui2048.render.numerals import abbreviate

BIG = "16384 8192 4096 2/2048 1024 512 2/256 128 64 2/2 2 2 0"
SMALL = "2 0 0/0 4 0/0 0 8"
FORMS = [
    ("EDC1BA9187611110", BIG),
    ("edc1ba9187611110", BIG),
    ("https://2048verse.com/p/EDC1BA9187611110", BIG),
    ("<www.2048verse.com/p/edc1ba9187611110/?from=chat>", BIG),
    ("g0000000h", "65536 0 0/0 0 0/0 0 131072"),
    ("100020003", SMALL),
    (f"'{SMALL}/'", SMALL),
    ("2 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 4",) * 2,
    ("\ufeff2 . .\r\n. 4 .\r\n. . 8\r\n", SMALL),
    ("My board:\n```\n2\t-\t-\n-\t4\t-\n-\t-\t8\n```", SMALL),
    ("2,0,0\n0,4,0\n0,0,8", SMALL),
    ('"2";"0";"0"\n0;4.0;0\n0;0;8', SMALL),
    ("- - 2\n- - -\n4 - -", "0 0 2/0 0 0/4 0 0"),
    ("+--+--+--+\n|2 |. |. |\n+--+--+--+\n|. |4 |. |\n|. |. |8 |\n+--+--+--+", SMALL),
    ("[2,0,0,0,4,0,0,0,8]", SMALL),
    ("2 0 0 0 4 0 0 0 8", SMALL),
    ("[[2, None, None], [null, 4, 0], [0, 0, 8]]", SMALL),
    ("((2, 0, 0), (0, 4, 0), (0, 0, 8))", SMALL),
    ("[2, 0, 0]\n[0, 4, 0]\n[0, 0, 8]", SMALL),
    ("[[2 0 0]\n [0 4 0]\n [0 0 8]]", SMALL),
    ("array([[2, 0, 0],\n  [0, 4, 0],\n  [0, 0, 8]])", SMALL),
    ("[2, 0, 0,\n 0, 4, 0,\n 0, 0, 8]", SMALL),
    ("32k 64K/65k 1M", "32768 65536/65536 1048576"),
    ("1,024 2,048/2^4 0", "1024 2048/16 0"),
    (json.dumps({"id": "a", "board": SMALL}), SMALL),
    ("Game 1a: 3x3, 1,200 moves\n 2 . .\n . 4 .\n . . 8\nScore 4. Best 8.", SMALL),
    ("Game 1a: 2x3, 1 move\n 2 .\n . 4\n . 8\nScore 4. Assisted best 8.", "2 0/0 4/0 8"),
]


def found(text, shape=None):
    return [(line, str(board)) for line, board in read_positions(text.splitlines(), shape)]


@pytest.mark.parametrize(("text", "position"), FORMS)
def test_each_form_reads_alone_and_among_others(text, position):
    assert str(read_position(text)) == position
    among = found(f"{BIG}\n{text}\n{text}\n{BIG}")
    assert [board for _, board in among] == [BIG, position, position, BIG]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1,2,3,0,0,0,0,0,11]", "exponents"),
        ("1 0/0 2", "exponents"),
        ("[2,0,0,0,0,0,0,0]", "8 cells make no square"),
        ("12340000", "has 8 characters"),
        ("2048", "has 4 characters"),
        ("something", "is not a position"),
        ("https://2048verse.com/", "the link holds no position"),
        ("2 0\n0 4\n\n2 0\n0 8", "more than one board"),
        ("2 0 0 0 4 0 0 0 8\n2 0 0 0 4 0 0 0 8", "more than one board"),
        ("Game a: x, 1 move\n2 0\n0 4\nGame b: x, 1 move\n2 0\n0 4", "more than one game"),
        ("2 . .\n. . .\n. . 4\nScore 0. Best 0.\n2 . .\n. 2 .", "cut off"),
        ("2 0/0 4\n2 0/0 8", "more than one board"),
        ("[2,0,0,0,4,0,0,0,8]\n[2,0,0,0,4,0,0,0,8]", "more than one board"),
        ("#REF!,2,0\n0,0,0\n0,0,4", "'#REF!' in row 1"),
        ("2,4,\n2,4,\n0,0,", "left blank"),
        ("2,,4\n,2,4", "left blank"),
        ("2\t\t4\n2\t\t4", "left blank"),
        ("2 x 0\n0 0 0\n0 0 4", "'x' in row 1"),
        ("2 0 0/0 4", "row 2 has 2 cells"),
        ("33k 0/0 0", "'33k' in row 1"),
        ("100 0/0 0", "100 is not a tile"),
        ("[[2,0],[0,4]", "brackets"),
        ("[[2,0],4,[0,4]]", "mixes rows with cells"),
        (" \n", "empty"),
        ("2 " * 60_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        read_position(text)


@pytest.mark.parametrize("text", ["12000003", "[2,4,0,0,0,0,0,8]", "2,4,0,0,0,0,0,8"])
def test_a_known_shape_settles_the_forms_without_rows(text):
    assert str(read_position(text, (2, 4))) == "2 4 0 0/0 0 0 8"
    assert found(text, (2, 4)) == [(1, "2 4 0 0/0 0 0 8")]


@given(boards())
def test_any_board_comes_back_from_each_way_of_writing_it(board):
    short = "/".join(" ".join(abbreviate(v, 4) for v in row) for row in board.grid)
    printed = "\n".join(["Game a: b, 2 moves", *board_lines(board), "Score 0. Best 0."])
    lists = [json.dumps(board.grid, indent=indent) for indent in (None, 1)]
    for text in (str(board), short, printed, *lists):
        assert read_position(text) == board
        assert [board for _, board in found(text)] == [str(board)]


def test_a_board_is_given_before_the_next_line_is_read():
    lines = iter(["2 0", "0 4", "unread"])
    assert next(read_positions(lines)) == (1, Board.parse("2 0/0 4"))
    assert list(lines) == ["unread"]


def test_a_wrong_position_costs_only_itself():
    text = "[[2,0],[0\n2 0/0 4\nhello there\n2 0 0\n0 x 0\n0 0 8\n\n2 0 0\n0 4 0\n\n2 0\n0 4\n0 8"
    boards = list(read_positions(text.splitlines()))
    assert [line for line, board in boards if isinstance(board, Problem)] == [1, 3, 4, 13]
    assert [line for line, board in boards if isinstance(board, Board)] == [2, 8, 11]


PIECES = [*"0248 \t\n,/[]().-|^ekK", "16", "null", "Score 0. Best 0.", "2048: a, goal 8", "²"]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30), st.data())
def test_any_text_gives_boards_or_problems(pieces, data):
    form, junk = data.draw(st.sampled_from(FORMS))[0], "".join(pieces)
    at = data.draw(st.integers(0, len(form)))
    shape = data.draw(st.sampled_from([None, (2, 4), (3, 3)]))
    for text in (junk, form[:at], form[:at] + junk[:2] + form[at + 1 :]):
        with suppress(Problem):
            board = read_position(text, shape)
            assert Board.parse(str(board)) == board
        for _, board in read_positions(text.splitlines(), shape):
            assert str(board).isprintable()
