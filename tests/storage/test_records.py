"""What counts as unassisted, as the daily game, and as a win."""

import json
import shutil
import time

import pytest

from tests.storage.mishaps import damaged, listed, move, sit
from tests.support import FIXTURES, NEARLY_WON, SEED, circling, lines, played, shown, store
from tui2048 import Board, Direction, Hint, Jump, KeepPlaying, Move, Variant
from tui2048.core.daily import daily_seed
from tui2048.core.rules import Position
from tui2048.core.variant import CLASSIC
from tui2048.play.daily import daily_date
from tui2048.play.records import statistics

NOON = 1_700_049_600.0
TODAY = daily_seed(NOON)


@pytest.fixture
def at_noon(monkeypatch):
    began = time.time()
    monkeypatch.setattr("tui2048.play.shelf.now", lambda: round(NOON + time.time() - began, 3))


def seeded(seed=SEED, variant=CLASSIC, at=None):
    return sit(lambda shelf: shelf.new(variant, seed, at))


def daily():
    return sit(lambda shelf: shelf.daily())


def branch(seat, number):
    return seat.shelf.branch(seat.state, seat.game.timeline.position(number))


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize(
    "route", ["--seed", "--variant twos", "--from", "a hint", "stored", "imported"]
)
def test_tiles_that_were_shown_by_any_route_stay_seen(cli, home, route, removed):
    log = played("asd")[1]
    if route == "stored":
        store(home, log)
    elif route == "imported":
        cli("import", "-", input=log.decode())
    elif route == "a hint":
        seeded().game.play(Hint())
    elif route == "--from":
        move(seeded(at=Position(Board.parse(NEARLY_WON))).game)
    else:
        move(seeded(variant=CLASSIC if route == "--seed" else Variant("twos", four_chance=0)).game)
    if removed:
        sit(lambda shelf: shelf.new(CLASSIC)).delete(next(g["id"] for g in listed(cli)[::-1]))
    shutil.rmtree(home / "cache", ignore_errors=True)
    seat = seeded()
    move(seat.game, 9)
    assert (seat.state.assisted, seat.state.unassisted_score) == (True, 0)
    assert "shown you these tiles" in seat.notices.take()[0]


def test_a_seed_stays_seen_when_its_log_is_removed_by_hand(cli, home):
    cli("--new", input=lines("asd"))
    seed = json.loads(cli("export").stdout.splitlines()[0])["seed"]
    for folder in ("games", "cache"):
        shutil.rmtree(home / folder)
    assert "Assisted best" in cli("--seed", seed).stdout


def test_a_game_with_no_move_or_on_another_board_has_shown_nothing():
    idle = seeded()
    move(seeded(variant=Variant("5x5", 5, 5)).game, 5)
    seat = seeded()
    move(seat.game, 5)
    assert not seat.state.assisted
    move(idle.game)
    move(seat.game)
    assert (idle.state.assisted, seat.state.assisted) == (True, False)


@pytest.mark.parametrize("route", ["branch", "hint in a branch", "seed", "import"])
def test_a_live_game_whose_future_was_shown_goes_on_assisted(cli, route):
    seat = seeded()
    move(seat.game, 10)
    score = seat.state.position.score
    if route == "import":
        cli("import", "-", input=played(circling(30))[1].decode())
    elif route == "seed":
        move(seeded().game, 11)
    elif route == "branch":
        move(branch(seat, 8), 3)
    else:
        branch(seat, 10).play(Hint())
    assert not shown(cli, seat.game.id)["assisted"]
    move(seat.game, 10)
    assert (seat.state.assisted, seat.state.unassisted_score) == (True, score)


def test_a_branch_that_stays_in_the_past_costs_the_original_nothing():
    seat = seeded()
    move(seat.game, 10)
    move(branch(seat, 2), 8, choice=1)
    original = seat.shelf.resume(seat.game.id)
    move(original)
    assert not original.state.assisted


@pytest.mark.parametrize("by", ["player", "engine"])
@pytest.mark.parametrize("loss", ["an older copy", "damage", "a cut-off line"])
def test_lost_moves_are_played_again_unassisted_only_after_damage_and_if_they_were(by, loss):
    seat = seeded()
    move(seat.game, 2)
    backup = seat.game.log.content()
    move(seat.game, 5)
    seat.game.play(Move(seat.state.position.board.legal_moves[0], by))
    seat.shelf.close()
    whole = seat.game.log.content()
    left = {"an older copy": backup, "damage": damaged(whole, 4), "a cut-off line": whole[:-9]}
    seat.game.log.path.write_bytes(left[loss])
    seat = sit()
    move(seat.game, 3)
    assert seat.state.assisted == (by == "engine" or loss == "an older copy")


def test_stored_games_keep_their_marks(cli, home):
    for moves in (10, 20):
        store(home, played(circling(moves), time=NOON - moves)[1], str(moves))
    sit(lambda shelf: shelf.resume("10")).shelf.close()
    assert [game["assisted"] for game in listed(cli)] == [False, False]


def test_a_daily_played_again_after_its_deletion_is_assisted(at_noon):
    seat = daily()
    move(seat.game)
    assert not seat.state.assisted
    seat.delete(seat.game.id)
    assert daily().state.assisted


@pytest.mark.parametrize("unreadable", [False, True])
def test_the_daily_is_found_without_the_record_of_seen_tiles(at_noon, home, unreadable):
    first = daily()
    move(first.game)
    first.shelf.close()
    shutil.rmtree(home / "seen")
    if unreadable:
        (home / "seen").symlink_to(home / "seen")
    second = daily()
    assert second.state == first.state
    assert ("too many levels" in str(second.notices.told)) == unreadable


def test_a_dailys_seed_makes_no_daily_and_spoils_the_real_one(at_noon):
    for seed in (TODAY, "daily-2020-01-01", "daily-2030-01-01"):
        seat = seeded(seed)
        move(seat.game)
        assert daily_date(seat.shelf.timeline(seat.game.id).state) is None
    state = daily().state
    assert (daily_date(state), state.assisted, state.position.moves) == ("2023-11-15", True, 0)


def test_a_daily_in_format_1_is_still_the_daily_and_the_first_attempt_counts(at_noon, home):
    store(home, played("as", TODAY, time=NOON - 9)[1], "first")
    store(home, played("a", TODAY, time=NOON - 5)[1], "second")
    store(home, played("asd", TODAY, time=NOON - 99_000)[1], "early")
    assert daily().game.id == "first"


def test_an_imported_daily_is_not_the_players(cli):
    cli("import", "-", input=played(circling(2000), TODAY, time=NOON)[1].decode())
    assert "daily" not in cli("show").stdout


@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_each_format_keeps_its_ids_through_play_export_and_import(cli, home, format):
    for log in (FIXTURES / format / "games").iterdir():
        store(home, log.read_bytes(), log.stem)
        move(sit(lambda shelf, id=log.stem: shelf.resume(id)).game)
        exported = cli("export", log.stem).stdout
        assert exported.encode().startswith(log.read_bytes())
        (home / "games" / log.name).unlink()
        assert cli("import", "-", input=exported).stdout == f"Imported game {log.stem}.\n"


def test_a_win_counts_once_and_undo_leaves_it():
    def record():
        return statistics(seat.shelf.glance().games)["classic"].assisted

    seat = seeded(at=Position(Board.parse(NEARLY_WON)))
    for command in (Move(Direction.LEFT), KeepPlaying(), Jump(0)):
        seat.game.play(command)
    assert (record().wins, record().mean_score) == (1, 2048)
    for _ in range(3):
        move(branch(seat, 1))
    held = seat.shelf.new(
        CLASSIC, None, Position(Board.parse(NEARLY_WON.replace("4 0 0/0", "4 0 2048/0")))
    )
    held.play(Move(Direction.LEFT))
    assert (record().games, record().wins) == (5, 1)


def test_the_mean_is_of_finished_games(cli, home):
    store(home, played("asd", "abandoned")[1], "abandoned")
    assert "mean" not in cli("stats").stdout
    timeline, log = played(circling(2000))
    store(home, log)
    assert f"mean {timeline.state.position.score:,} of 1 finished" in cli("stats").stdout


def test_later_exports_extend_one_import_after_the_first_was_played_on(cli):
    cli("import", "-", input=played(circling(8))[1].decode())
    cli(input=lines("ds"))
    for moves in (12, 16, 20):
        cli("import", "-", input=played(circling(moves))[1].decode())
    assert sorted(game["moves"] for game in listed(cli)) == [10, 20]
