import errno
import fcntl
import json
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import (
    FIXTURES,
    SEED,
    board_after,
    circling,
    lines,
    nested,
    played,
    scalars,
    shown,
    store,
)
from tests.terminal import COMMAND
from tui2048 import Direction, Jump, Move, Variant
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.play.game import PlayedElsewhere
from tui2048.play.session import Session
from tui2048.storage import log as log_module
from tui2048.storage.fold import MAX_LOG_BYTES
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths

TIMELINE, LOG = played(circling(12))
ROOMY = Variant("roomy", 8, 8, goal=1 << 30)


def resumed():
    session = Session(Paths.find())
    seat = session.seat(session.shelf.last(CLASSIC))
    seat.notices = session.notices
    return seat


def any_move(session):
    return session.game.play(Move(session.state.position.board.legal_moves[0]))


@pytest.mark.parametrize("options", [[], ["--no-plugins"]])
def test_format_1_still_opens(cli, home, options):
    shutil.copytree(FIXTURES / "format-1", home, dirs_exist_ok=True)
    games = [shown(cli, path.stem) for path in (home / "games").iterdir()]
    found = {game["variant"]: (game["board"], game["score"], game["moves"]) for game in games}
    assert found == {
        "3x3": ("0 2 0/256 0 0/2 0 2", 256, 2),
        "classic": ("0 0 0 0/2 0 0 0/8 0 0 0/4 4 2 0", 16, 6),
    }
    done = cli(*options, input="q\n")  # There, q is bound to left.
    assert not done.stderr
    assert "3x3" in done.stdout
    assert "Left." in done.stdout or "Nothing can move left" in done.stdout


@pytest.mark.parametrize("cut", [2, 30, 70])
def test_a_torn_last_line_costs_only_that_line(cli, home, cut):
    path = store(home, LOG[:-cut])
    assert "cut off" in cli(input=lines("was")).stderr
    assert path.read_bytes().startswith(LOG[: LOG.rindex(b"{")])
    assert shown(cli)["board"] == str(board_after(circling(11) + "was"))
    assert not cli().stderr


def test_a_last_line_that_lacks_only_its_line_break_is_whole(cli, home):
    store(home, LOG[:-1])
    assert not cli(input=lines("as")).stderr
    assert shown(cli)["board"] == str(board_after(circling(12) + "as"))


def test_damage_keeps_the_file_and_recovers_the_moves_before_it(cli, home):
    rows = LOG.splitlines(keepends=True)
    damaged = b"".join([*rows[:5], b"\xff\x00 junk\n", *rows[5:]])
    path = store(home, damaged)
    notice = cli(input="a\n").stderr
    assert "line 6" in notice
    assert str(path) in notice
    assert path.read_bytes() == damaged
    assert shown(cli)["board"] == str(board_after(circling(4) + "a"))
    assert len(json.loads(cli("games", "--json").stdout)) == 1
    assert not cli().stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (LOG[:40], "line 1"),
        (LOG.replace(b'"format":1', b'"format":3'), "newer format 3"),
    ],
    ids=["empty", "cut off", "newer"],
)
def test_a_log_that_cannot_be_opened_is_left_alone_and_play_goes_on(cli, home, content, cause):
    path = store(home, content)
    assert cause in cli("show", status=1).stderr
    assert cause in cli(input=lines("asd")).stderr
    assert path.read_bytes() == content
    assert shown(cli)["moves"] > 0


def test_a_missing_save_gets_a_notice(cli, home):
    cli()
    next((home / "games").iterdir()).unlink()
    done = cli()
    assert "no such file" in done.stderr
    assert "Score 0" in done.stdout


def test_a_log_past_the_limit_is_refused(cli, home):
    with store(home, LOG).open("r+b") as file:
        file.truncate(MAX_LOG_BYTES + 1)
    assert "limit of 128 MiB" in cli("show", status=1).stderr


@pytest.mark.parametrize("trouble", ["full", "locked"])
def test_moves_that_could_not_be_saved_are_saved_once_they_can_be(home, monkeypatch, trouble):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path, session = store(home, LOG), resumed()
    with monkeypatch.context() as patch, path.open() as holder:
        patch.setattr(log_module, "_LOCK_PATIENCE", 0)
        if trouble == "full":
            patch.setattr(log_module, "lock", full)
        else:
            fcntl.flock(holder, fcntl.LOCK_EX)
        any_move(session)
        any_move(session)
    assert len(session.notices.take()) == 1
    assert path.read_bytes() == LOG
    any_move(session)
    assert resumed().state == session.state


def test_a_game_left_while_it_could_not_be_saved_is_saved_later(home, monkeypatch):
    path, session = store(home, LOG), resumed()
    monkeypatch.setattr(log_module, "_LOCK_PATIENCE", 0)
    with path.open() as holder:
        fcntl.flock(holder, fcntl.LOCK_EX)
        any_move(session)
        left = session.state
        session.take(session.shelf.new(CLASSIC))
    session.shelf.close()
    assert session.shelf.timeline("game").state == left


def test_a_game_deleted_while_it_is_played_is_written_again(home):
    path, session = store(home, LOG), resumed()
    path.unlink()
    any_move(session)
    assert resumed().state == session.state


def test_a_repaired_log_outlives_its_recovered_copy(home):
    store(home, LOG.replace(b"down", b"dawn"))
    session = resumed()
    path = store(home, LOG)
    assert [game.moves for game in session.shelf.glance().games] == [12]
    session.delete(session.game.log.id)
    assert path.read_bytes() == LOG


def test_a_record_set_in_another_terminal_is_the_best_of_the_next_game(home):
    session = resumed()
    store(home, LOG)
    session.take(session.shelf.new(CLASSIC))
    assert session.best == TIMELINE.state.position.score


def test_a_new_game_takes_todays_rules_of_that_name(home):
    store(home, played("as", variant=Variant("classic", 8, 8))[1])
    session = resumed()
    session.start_again()
    assert session.state.started.variant == CLASSIC


def test_a_terminal_that_is_behind_shows_the_board_in_place_of_moving(home):
    store(home, LOG)
    one, other = resumed(), resumed()
    any_move(one)
    with pytest.raises(PlayedElsewhere):
        any_move(other)
    assert other.state == one.state
    any_move(other)
    assert resumed().state.position.moves == 14


def test_two_terminals_at_full_speed_lose_no_move(cli, tmp_path):
    cli("--variant", "8x8", "--seed", SEED)
    (tmp_path / "keys").write_text(lines(circling(3000)))
    players = []
    for number in range(2):
        with (tmp_path / "keys").open() as keys, (tmp_path / f"{number}").open("w") as said:
            players.append(subprocess.Popen([COMMAND], stdin=keys, stdout=said, stderr=said))
    assert [player.wait() for player in players] == [0, 0]
    said = (tmp_path / "0").read_text() + (tmp_path / "1").read_text()
    assert "tui2048:" not in said
    assert not cli("show").stderr
    assert shown(cli)["moves"] == said.count(" in row ") >= 2900


@pytest.mark.parametrize("spoil", ["nothing", "deleted", "damaged", "stale"])
def test_caches_change_no_answer(home, spoil):
    timeline, log = played(circling(1500), variant=ROOMY)
    store(home, played(circling(1500), "other", ROOMY)[1] if spoil == "stale" else log)
    resumed().shelf.close()
    cached = [path for path in (home / "cache").rglob("*") if path.is_file()]
    assert len(cached) == 2
    for path in cached:
        if spoil == "deleted":
            path.unlink()
        elif spoil == "damaged":
            path.write_bytes(path.read_bytes().replace(b"2", b"4"))
    store(home, log)
    session = resumed()
    assert session.state == timeline.state
    assert session.shelf.glance().games[0].score == timeline.state.position.score
    session.game.play(Jump(777))
    assert session.state.position == timeline.position(777)


def test_games_started_in_the_same_instant_are_two_games(monkeypatch):
    monkeypatch.setattr("tui2048.play.shelf.now", lambda: 5.0)
    session = Session(Paths.find())
    for _ in range(2):
        session.shelf.new(CLASSIC, SEED).play(Move(Direction.LEFT))
    assert len(session.shelf.glance().games) == 2


def read_or_refuse(home, content):
    """Whatever is read of a spoilt log must be moves that were really played."""
    store(home, content)
    try:
        log = Library(Paths.find()).read("game")
    except Problem as problem:
        assert str(problem).isprintable()
    else:
        state = log.timeline.state
        if not state.started.custom:
            assert state.position == TIMELINE.position(state.number)


@given(st.integers(0, len(LOG)), st.integers(0, 90), st.binary(max_size=6))
def test_fuzzed_bytes_give_real_moves_or_a_clear_problem(home, at, dropped, added):
    read_or_refuse(home, LOG[:at] + added + LOG[at + dropped :])


@given(st.integers(0, 2), st.data(), nested(scalars | st.none()))
def test_fuzzed_fields_give_real_moves_or_a_clear_problem(home, row, data, value):
    events = [json.loads(line) for line in LOG.splitlines()]
    target = data.draw(st.sampled_from([events[row], events[0]["variant"]]))
    key = data.draw(st.sampled_from([*target, "custom", "score", "moves", "imported"]))
    target[key] = value
    read_or_refuse(home, lines(map(json.dumps, events)).encode())
