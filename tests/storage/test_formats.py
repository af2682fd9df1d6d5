import gzip
import json
import textwrap
import unicodedata
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.elsewhere import android, game, load, plies, record, verse, web
from tests.support import nested, scalars
from tui2048 import Board, Variant
from tui2048.core.board import Tile
from tui2048.core.text import Problem
from tui2048.storage.codec import encode
from tui2048.storage.formats import recognise
from tui2048.storage.formats.transcript import Transcript

STEPS, ALONE = game(40), game(12, opening=1)
VERSE, FINAL = verse(STEPS), ALONE[-1][2]
ANDROID = android(plies(ALONE), FINAL)
BOARD = Board.parse("2 4 0 0/0 0 0 0/0 0 0 0/2048 0 0 0")
WEB = web(BOARD, 20_000)


def read(content, goal=2048):
    """Whatever is accepted must also open as a log."""
    content = content.encode() if isinstance(content, str) else content
    found = recognise.read_game(content, lambda rows, cols: Variant("any", rows, cols, goal))
    state = found.timeline.state
    assert Transcript.of_log(encode(state.started) + found.played).timeline.state == state
    return found.timeline


def end(content):
    return read(content).state.position[:3]


@pytest.mark.parametrize(
    "content",
    [
        VERSE.encode("latin-1"),
        VERSE.encode("latin-1") + b"\r\n",
        VERSE.encode("utf-8-sig"),
        VERSE.encode("utf-16"),
        "\n" + "\r\n".join(textwrap.wrap(VERSE, 5)) + "\r\n\r\n",
        b"\n".join(bytes([byte]) for byte in VERSE.encode()),
        f"```\n{VERSE}\n```",
        unicodedata.normalize("NFD", VERSE),
        VERSE.replace("4x4-1_", "4X4-día uno_"),
        gzip.compress(VERSE.encode("latin-1")),
    ],
    ids=range(10),
)
def test_a_replay_reads_however_it_was_saved(content):
    assert end(content) == STEPS[-1][2][:3]


def test_a_replays_digits_and_times():
    state = read("2x4-1_00000k" + "¾0x").state
    assert (str(state.started.board), str(state.position.board)) == (
        "2 4 0 0/0 0 0 0",
        "0 0 2 0/2 4 0 0",
    )
    ways = [(way, tile) for way, tile, _ in STEPS]
    times = [(7, 255), (7, 255), (0, 200), (7, 255), (3, 10)]
    timeline = read("4x4-_" + "".join(record(*w, *t) for w, t in zip(ways, times, strict=False)))
    assert timeline.elapsed == pytest.approx(0.2 + 4.096 + 0.48, abs=1e-4)


def test_latin_1_that_is_also_utf_8_is_read_as_what_it_is():
    content = "8x8-1_000" + "Ã¤g"
    assert content.encode("latin-1").decode() != content
    assert end(content.encode("latin-1")) == end(content)


@given(st.integers(2, 8), st.integers(2, 8), st.integers(), st.sampled_from(["utf-8", "latin-1"]))
def test_any_replay_runs_past_its_goal_to_its_end(rows, cols, seed, encoding):
    steps = game(35, rows, cols, seed)
    timeline = read(verse(steps).encode(encoding), goal=8)
    assert [(p.board, way) for p, way in timeline.moves()] == [
        (before.board, way) for (*_, before), (way, *_) in pairwise(steps[1:])
    ]
    assert timeline.state.position[:3] == steps[-1][2][:3]
    assert not timeline.state.offers_keep_playing


@pytest.mark.parametrize(
    "content",
    [
        ANDROID,
        gzip.compress(ANDROID.encode()),
        "\ufeff" + ANDROID.replace("}{", "}\r\n{"),
        android([load(FINAL._replace(board=Board.empty(4, 4), score=0)), *plies(ALONE)], FINAL),
        android([*plies(ALONE), {"ply": "delay", "moves": [{}]}, load(FINAL)], FINAL),
    ],
    ids=range(5),
)
def test_an_android_game_has_its_moves_its_date_and_the_usual_score(content):
    state = read(content).state
    assert state.position[:3] == FINAL[:3]
    assert (state.started.time, state.updated, state.assisted) == (1613145600, 1613145612, False)


def test_undo_and_load_in_an_android_game():
    retried = plies(ALONE)
    retried[5]["retries"] = 2
    back = [*plies(ALONE), load(ALONE[4][2]), *plies(ALONE[5:])]
    for played in (retried, back):
        timeline = read(android(played, FINAL))
        assert (timeline.state.position[:3], timeline.state.assisted) == (FINAL[:3], True)
        assert len(timeline.line()) == 13
    assert end(android([load(ALONE[9][2]), *plies(ALONE[10:])], FINAL)) == (*FINAL[:2], 3)


def test_an_android_game_shared_before_its_last_tile_ends_a_move_earlier():
    slid = FINAL._replace(board=ALONE[-2][2].board.slide(ALONE[-1][0]).board)
    assert end(android(plies(ALONE)[:-1], slid)) == ALONE[-2][2][:3]


@pytest.mark.parametrize(
    "content",
    [WEB, f"'{WEB}'\n", f"```json\n{WEB}\n```", json.dumps(WEB), json.dumps({"gameState": WEB})],
    ids=range(5),
)
def test_the_web_games_state_is_a_position_and_a_score(content):
    assert end(content) == (BOARD, 20_000, 0)


IDLE = [(None, Tile(0, 0, 2), FINAL), ("up", Tile(3, 3, 2), FINAL)]
CORNER = "4x4-1_" + record(None, Tile(0, 0, 2)) + record(None, Tile(0, 1, 4))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CORNER + record("up", Tile(3, 3, 2)), "move 1: nothing can move up"),
        (CORNER + record("down", Tile(3, 0, 2)), "move 1: .* row 4, column 1 lands on another"),
        (CORNER + record("down", Tile(0, 4, 2)), "move 1: .* off the 4x4 board"),
        (CORNER + record("down", Tile(0, 0, 8)), "move 1: a new tile is a 2 or a 4"),
        (CORNER[:9] + CORNER[6:9], "the opening: .* lands on another"),
        (CORNER[:9], "the opening: the replay is cut off"),
        ("4x4-1", "cut off in its header"),
        ("99x4-1_000", "2 to 16 rows"),
        (VERSE[:-1], "move 40: the replay is cut off"),
        (VERSE[:-1].encode("latin-1"), "move 40: the replay is cut off"),
        (VERSE.encode() + b"\xc3", "move 41: the replay is cut off"),
        (VERSE[:20] + "?" + VERSE[21:], "move 3: '[?]' is not a character"),
        (CORNER + "000" * 1_000_001, "limit of 1,000,000 moves"),
        (ANDROID[:-5], "move 12: the game is cut off"),
        (CORNER + record("up", Tile(3, 3, 2)) + "0", "^move 1: nothing can move up"),
        (android([*plies(IDLE), load(FINAL)], FINAL), "^move 1: nothing can move up"),
        (android(plies(IDLE), FINAL) + "{", "^move 1: nothing can move up"),
        (ANDROID[:90], "the header: the game is cut off"),
        (android(plies(ALONE[:-2]), FINAL), "move 11: the game is cut off"),
        (android(plies(ALONE)[:4] + plies(ALONE)[5:], FINAL), "move 2: the move brings no new"),
        (android(plies(ALONE)[:3] + plies(ALONE)[4:], FINAL), "move 2: a new tile comes with no"),
        (android([*plies(ALONE), load(STEPS[-1][2])], FINAL), "move 13: .* never reached"),
        (ANDROID.replace("2021-", "soon"), "the header: start"),
        (gzip.compress(ANDROID.encode())[:-30], "gzip file is cut off"),
        (WEB[:-9], "cut off"),
        (WEB.replace("2048", "2047"), "2047 is not a tile"),
        (WEB.replace('"y": 3', '"y": 2'), "row 4, column 1"),
        (web(Board.empty(4, 4), 0), "no tiles"),
        ("hello", "not an exported game"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) and " " in value[:12] else "",
)
def test_an_impossible_game_is_refused_with_the_move_and_the_cause(content, cause):
    with pytest.raises(Problem, match=cause):
        read(content)


def test_what_unzips_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(recognise, "MAX_LOG_BYTES", 1 << 20)
    with pytest.raises(Problem, match="unzipped: larger than the limit"):
        read(gzip.compress(b" " * (2 << 20)))


SAMPLES = [VERSE.encode("latin-1"), VERSE.encode(), ANDROID.encode(), WEB.encode()]


@pytest.mark.parametrize("sample", [*SAMPLES, gzip.compress(SAMPLES[0], mtime=0)], ids=range(5))
@given(st.data(), st.binary(max_size=3), st.integers(0, 3) | st.just(9999))
def test_damaged_bytes_give_a_game_or_a_problem(sample, data, junk, lost):
    at = data.draw(st.integers(0, len(sample)))
    with suppress(Problem):
        read(sample[:at] + junk + sample[at + lost :])


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("kind", ["android", "web"])
@given(st.data(), nested(scalars | st.none()))
def test_any_value_in_any_field_gives_a_game_or_a_problem(kind, data, value):
    header, played = json.loads(ANDROID.partition("\n")[0]), plies(ALONE[:3])
    header["finalBoard"] = load(ALONE[1][2])["moves"][0]["board"]
    objects = [json.loads(WEB)] if kind == "web" else [header, *played, load(ALONE[1][2])]
    holder, key = data.draw(st.sampled_from(list(places(objects))))
    holder[key] = value
    with suppress(Problem):
        read("\n".join(map(json.dumps, objects)))
