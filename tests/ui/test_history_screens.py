from threading import Event

import pytest

from tests.support import NEARLY_WON, board_after, circling, played, store
from tui2048.play.shelf import Shelf

KEYS = circling(60)
TIMELINE, LOG = played(KEYS)
OLD, OLD_LOG = played(KEYS, "old", time=1_700_000_000.0)
OLD_SCORE = str(OLD.state.position.score)
MOVES = TIMELINE.state.position.moves
SIZES = [(80, 24), (40, 20)]


def store_old_game(home):
    return store(home, OLD_LOG, "old")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_games_are_listed_and_deleted_only_after_asking(play, home, size):
    old = store_old_game(home)
    async with play(size=size) as player:
        await player.click(*["Menu"] * ("Games" not in player.text), "Games", "2023-11-1", "Delete")
        await player.press("enter")
        assert old.exists()
        assert OLD_SCORE in player.text
        await player.click("Delete", "Yes")
        assert not old.exists()
        assert "2023" not in player.text
        await player.click("Back")
        assert player.app.seat.best == 0


async def test_deleting_the_open_game_starts_another(play):
    async with play() as player:
        await player.press("a", "g", "delete", "y", "escape", "s", "d")
        assert [game.moves for game in player.session.shelf.glance().games] == [
            player.state.position.moves
        ]


@pytest.mark.parametrize(("key", "meanwhile"), [("a", "SCORE"), ("g", "so far"), ("x", "counting")])
async def test_games_that_take_long_to_read_are_counted_in_the_background(
    play, home, monkeypatch, key, meanwhile
):
    store_old_game(home)
    store(home, played("a")[1])
    (home / "last-game").write_text("game")
    monkeypatch.setattr("tui2048.play.shelf.QUICK", len(OLD_LOG) // 2)
    may_read, listing = Event(), Shelf.listing
    monkeypatch.setattr(Shelf, "listing", lambda shelf: may_read.wait() and listing(shelf))
    async with play(resume=True) as player:
        await player.press(key)
        assert meanwhile in player.text
        assert OLD_SCORE not in player.text
        may_read.set()
        await player.sees(OLD_SCORE)


async def test_statistics_turn_through_the_variants(play, home):
    store_old_game(home)
    async with play(variant="5x5") as player:
        await player.click("◄", "Statistics", "Next")
        for wanted in (
            "classic",
            "1 game, 0 wins",
            f"Best {OLD_SCORE}",
            "Top tiles",
        ):
            assert wanted in player.text


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_replay_steps_seeks_plays_and_branches(play, home, size):
    path = store(home, LOG)
    async with play(size=size, resume=True) as player:
        await player.press("b", "right", "right", "left")
        assert f"Move 1 of {MOVES}: left" in player.text
        track = player.app.screen.track.region
        await player.drag(track.offset, (track.right + 5, track.y))
        assert f"Move {MOVES} of" in player.text
        await player.press("left", "left", "space")
        await player.until(lambda: f"Move {MOVES} of" in player.text and "Pause" not in player.text)
        await player.click("Start", "Next", "Next", "Play from here")
        assert (player.board, player.state.assisted) == (board_after("as"), True)
        await player.click("►")
        assert player.state.position == played("asd")[0].state.position
    assert path.read_bytes() == LOG


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_review_shows_the_worst_move_and_retries_from_before_it(play, home, size):
    path = store(home, LOG)
    (home / "settings.toml").write_text('engine = "corner"')
    async with play(size=size, resume=True) as player:
        await player.press("z")
        await player.settle()
        assert "Accuracy" in player.text
        worst = player.app.screen._worst[0]
        assert f"Better: {worst.best}" in player.text and "What each move cost" in player.text
        if f"Before move {worst.number}" not in player.text:
            await player.click("Flip")
        assert f"Before move {worst.number}" in player.text
        await player.press("right")
        row = player.app.screen.choices.region.offset
        await player.drag(row, row)  # The cursor is still there, yet this must not retry.
        await player.click("Retry here")
        assert (player.state.position, player.state.assisted) == (worst.position, True)
    assert path.read_bytes() == LOG


async def test_the_review_of_a_large_board_fits_a_phone(play):
    async with play(size=(40, 20), variant="8x8") as player:
        await player.press(*"asdw", "z")
        await player.settle()
        assert "Accuracy" in player.text and "No room" not in player.text
        await player.click("Flip")
        assert "Played:" in player.text


async def test_playing_on_from_after_a_win_keeps_the_win(play):
    async with play(NEARLY_WON) as player:
        await player.press("a", "b", "end", "enter")
        assert (player.state.started.moves, player.state.position.won) == (1, True)
        assert "You win" not in player.text


async def test_a_review_can_be_cancelled(play, home):
    store(home, LOG)
    (home / "plugins").mkdir()
    (home / "plugins/stuck.py").write_text(
        "import signal\nfrom tui2048 import *\n@hookimpl\ndef tui2048_hint_engines():\n"
        "    return [HintEngine('stuck', print, prepare=lambda _: signal.pause(), strength=999)]"
    )
    async with play(resume=True) as player:
        await player.press("z")
        await player.click("Cancel")
        await player.until(lambda: not player.app.workers)
        assert "SCORE" in player.text
        assert not player.session.notices.told
