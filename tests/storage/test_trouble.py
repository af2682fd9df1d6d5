"""Logs that are damaged, copied, replaced or unreadable."""

import json
import os

import pytest

from tests.storage.mishaps import damaged, idle, listed, move, overwrite, sit
from tests.support import circling, lines, played, shown, store
from tests.terminal import COMMAND, Terminal
from tui2048.core.text import Problem
from tui2048.storage import entries

TIMELINE, LOG = played(circling(80))
SHORT = played(circling(20))[1]


def logs(home):
    return {path.stem: path.read_bytes() for path in (home / "games").iterdir()}


@pytest.mark.parametrize("played_on", ["", "ww"])
def test_a_second_damage_is_recovered_too_and_a_delete_spares_the_damaged_log(cli, home, played_on):
    path = store(home, damaged(SHORT, 6))
    cli(input=lines(played_on))
    store(home, damaged(LOG, 71))
    (home / "last-game").write_text("game")
    assert "line 71" in cli().stderr
    assert (shown(cli)["moves"], shown(cli)["assisted"]) == (69, False)
    assert len(listed(cli)) == 1 + bool(played_on)
    sit().delete(shown(cli)["id"])
    assert path.read_bytes() == damaged(LOG, 71)


def test_a_restored_log_is_resumed_in_place_of_its_shorter_recovery(cli, home):
    store(home, damaged(LOG, 6))
    cli()
    store(home, LOG)
    assert shown(cli)["moves"] == 80
    assert f"Score {TIMELINE.state.position.score}." in cli().stdout


@pytest.mark.parametrize("rename", [False, True])
@pytest.mark.parametrize("then", ["move", "quit"])
@pytest.mark.parametrize("size", ["same", "smaller", "larger"])
def test_a_log_that_is_replaced_while_open_costs_neither_line(cli, home, rename, then, size):
    ours = played("as" + circling(78))[1]
    others = (played(f"{first}w{circling(78)}")[1] for first in "wasd")
    theirs = {"smaller": SHORT, "larger": played(circling(99))[1]}.get(size) or next(others)
    if size == "same":
        ours, theirs = (log[:-1].ljust(len(LOG) + 99) + b"\n" for log in (ours, theirs))
    path, seat = store(home, ours), sit()
    overwrite(path, theirs, rename=rename)
    move(seat.game, then == "move")
    seat.shelf.close()
    assert "another terminal" in seat.notices.take()[0]
    assert logs(home) == {"game": theirs, seat.game.id: seat.game.log.content()}
    assert seat.game.log.content().startswith(ours)
    assert shown(cli)["id"] == seat.game.id


def test_a_log_that_is_replaced_while_idle_is_saved_before_a_kill(home):
    path, theirs = store(home, LOG), played("dw")[1]
    with Terminal([COMMAND]) as terminal:
        terminal.wait_for_board(TIMELINE.state.position.board)
        overwrite(path, theirs, rename=True)
        terminal.wait("changed by")
    assert sorted(logs(home).values()) == sorted([LOG, theirs])


def test_a_log_that_is_still_arriving_is_left_alone(home, monkeypatch):
    monkeypatch.setattr("tui2048.storage.sync.Syncer._start_timer", lambda _: None)
    path, seat, theirs = store(home, LOG), sit(), played(circling(20) + "ww")[1]
    idle(seat)
    for size in (0, len(SHORT), len(theirs)):
        overwrite(path, theirs[:size])
        idle(seat, 1)
        assert logs(home) == {"game": theirs[:size]}
    idle(seat, 1)
    assert logs(home) == {"game": theirs, seat.game.id: LOG}


def test_an_older_version_put_over_an_open_log_is_filled_up_again(home):
    path, seat = store(home, LOG), sit()
    overwrite(path, SHORT, rename=True)
    seat.shelf.close()
    assert logs(home) == {"game": LOG}


def test_a_delete_spares_a_version_that_has_just_arrived(home):
    path, seat, theirs = store(home, LOG), sit(), played("dw")[1]
    overwrite(path, theirs)
    with pytest.raises(Problem, match="not deleted"):
        seat.delete("game")
    assert set(logs(home).values()) == {LOG, theirs}


def test_a_log_damaged_while_open_costs_no_move(cli, home):
    path, seat = store(home, LOG), sit()
    overwrite(path, damaged(LOG, 3))
    move(seat.game)
    assert [game["moves"] for game in listed(cli)] == [81]


@pytest.mark.parametrize(
    "copy", [LOG, SHORT, b"\xef\xbb\xbf" + LOG.replace(b"\n", b"\r\n")], ids=range(3)
)
def test_a_copy_is_the_same_game_and_is_deleted_with_it(cli, home, copy):
    store(home, LOG, "abc123")
    store(home, copy, "abc123.sync-conflict-1")
    assert [game["id"] for game in listed(cli)] == ["abc123"]
    assert shown(cli, "abc")["id"] == "abc123"
    seat = sit()
    seat.delete("abc123")
    assert list(logs(home)) == [seat.game.id]


def test_a_copy_that_diverged_is_a_second_game(cli, home):
    store(home, LOG)
    store(home, played(circling(20) + "ww")[1], "game.sync-conflict-1")
    assert len(listed(cli)) == 2
    sit().delete("game")
    assert "game.sync-conflict-1" in logs(home)


def test_lists_follow_a_change_that_keeps_size_and_mtime(cli, home):
    path = store(home, LOG)
    assert listed(cli)[0]["moves"] == 80
    overwrite(path, damaged(LOG, 11))
    assert listed(cli)[0]["moves"] == shown(cli)["moves"] == 9


def test_lists_follow_damage_that_left_no_trace_once_it_is_seen(cli, home, monkeypatch):
    path, seat = store(home, LOG), sit(lambda shelf: shelf.daily())
    before = entries.stamp_of(path.stat())
    overwrite(path, damaged(LOG, 11))
    rotten, real = entries.stamp_of(path.stat()), entries.stamp_of
    monkeypatch.setattr(entries, "stamp_of", lambda s: before if real(s) == rotten else real(s))
    assert seat.best == TIMELINE.state.position.score
    while real(path.stat()) == rotten:
        seat.shelf.timeline("game")
    assert max(game.moves for game in seat.shelf.glance().games) == 9
    assert seat.best == TIMELINE.position(9).score


@pytest.mark.parametrize("name", ["games", "games/game.jsonl"])
def test_what_cannot_be_read_is_named_with_its_cause(cli, home, name):
    (home / name).parent.mkdir(exist_ok=True)
    (home / name).symlink_to(home / name)  # Unlike a mode, this stops the superuser too.
    for arguments in (["games"], ["stats"], ["--new"]):
        done = cli(*arguments)
        assert f"{home / name}: too many levels of symbolic links" in done.stderr
        assert "No games yet" not in done.stdout


def test_a_home_that_cannot_be_read_is_played_in_with_a_notice(cli, home):
    unusable = os.environ | {"TUI2048_HOME": str(home / ("x" * 300))}
    assert "file name too long" in cli(env=unusable).stderr


def test_a_game_finished_under_a_clock_that_ran_ahead_is_not_the_latest_for_ever(cli, home):
    ahead = 4_000_000_000.0
    timeline, log = played(circling(2000), time=ahead)
    assert timeline.state.over
    os.utime(store(home, log), (ahead, ahead))
    cli("--variant", "classic", input=lines("asd"))
    unfinished = shown(cli)
    cli("--variant", "5x5")
    cli("--variant", "classic")
    assert shown(cli) == unfinished
    assert listed(cli)[-1]["id"] == "game"
    scores = json.loads(cli("stats", "--json").stdout)["classic"]["unassisted"]["scores"]
    assert scores == [timeline.state.position.score, unfinished["score"]]
