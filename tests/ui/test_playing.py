import asyncio

import pytest

from tests.support import (
    NEARLY_OVER,
    NEARLY_WON,
    WON_AND_OVER,
    board_after,
    circling,
    played,
    store,
)
from tests.terminal import ARROW_LABELS

SIZES = [(80, 24), (40, 20), (200, 50)]


@pytest.mark.parametrize("keys", [("left", "down", "right", "up"), "asdw", "ASDW", "hJlK", "4268"])
async def test_every_set_of_keys_moves(play, keys):
    async with play() as player:
        await player.press(*keys)
        assert player.board == board_after("asdw")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_dpad_is_a_cross_below_the_board_and_every_button_shows(play, size):
    async with play(size=size) as player:
        up, down, right, left = map(player.find, ARROW_LABELS.values())
        assert up[0] == down[0] == (left[0] + right[0]) // 2
        assert left[1] == right[1] == (up[1] + down[1]) // 2
        assert 0 <= up[1] - player.app.screen.board.region.bottom <= 2
        assert player.find("SCORE")[1] < player.app.screen.board.region.y
        for label in ("BEST", "Help", "Menu", "Quit", "Hint", "Daily"):
            player.find(label)
        (new_x, new_y), (undo_x, undo_y) = player.find("New Game"), player.find("Undo")
        assert abs(new_x - undo_x) > 20 or abs(new_y - undo_y) > 2
        await player.click(*"◄▼►▲")
        assert player.board == board_after("asdw")
        await player.click("Undo")
        assert player.board == board_after("asd")


@pytest.mark.parametrize(
    ("end", "keys"),
    [
        ((30, 10), "a"),
        ((79, 3), "d"),
        ((43, 13), "s"),
        ((40, 8), "w"),
        ((43, 11), ""),
        ((40, 10), ""),
    ],
)
async def test_a_drag_is_one_swipe_and_a_wobble_is_nothing(play, end, keys):
    async with play() as player:
        await player.drag((40, 10), end)
        assert player.board == board_after(keys)
        assert player.state.position.moves == len(keys)


async def test_a_tap_sent_as_the_middle_button_counts(play):
    async with play(size=(40, 20)) as player:
        await player.drag(player.find("◄"), player.find("◄"), button=2)
        assert player.board == board_after("a")


async def test_the_score_shows_a_gain_briefly(play):
    async with play("64 64 0 0/0 0 0 0/0 0 0 0/0 0 0 0") as player:
        player.app.screen.perform("left")
        await player.app.settle()
        assert "+128" in player.text
        await player.until(lambda: "+128" not in player.text and player.text.count("128") == 3)


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_victory_survives_mashing_and_is_offered_once(play, size):
    async with play(NEARLY_WON, size) as player:
        dpad = [player.find(label) for label in ARROW_LABELS.values()]
        await player.press(*"aswdhjkl2468", "left", "space")
        for key in dpad:
            await player.drag(key, key)
        assert "You win!" in player.text
        assert player.state.position.moves == 1
        await player.click("Keep Playing", "▼")
        await player.press("u", "u", "a")
        assert player.state.position.won
        assert "You win!" not in player.text


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_game_over_leaves_the_board_readable_and_can_be_undone(play, size):
    async with play(NEARLY_OVER, size) as player:
        await player.press(*"aswd")
        assert "Game over" in player.text
        region = player.app.screen.board.region
        rows = player.text.splitlines()[region.y : region.bottom]
        numbers = [word for row in rows for word in row[region.x : region.right].split()]
        assert [int(word) for word in numbers if word.isdigit()] == list(player.board.cells)
        await player.click("Undo")
        assert "Game over" not in player.text


async def test_a_double_click_does_not_reach_what_its_first_half_uncovers(play):
    async with play() as player:
        undo = player.find("Undo")
        await player.press("a", "v")
        await player.drag(undo, undo)  # Beside the picker, which closes.
        await player.drag(undo, undo, seconds_later=0.15)
        assert player.board == board_after("a")
        await player.drag(undo, undo)
        assert player.board == board_after("")


async def test_won_and_over_offers_no_keep_playing(play):
    async with play(WON_AND_OVER) as player:
        await player.press("a")
        assert "You win! Game over" in player.text
        assert "Keep" not in player.text
        await player.click("New Game")
        assert player.state.position.moves == 0


async def test_new_game_asks_first_and_the_answer_is_no(play):
    async with play() as player:
        await player.press("a", "n", "s", "enter")
        assert player.board == board_after("a")
        await player.click("New Game", "Yes")
        assert player.state.position.moves == 0
        await player.press("g", "down", "enter")
        assert player.board == board_after("a")


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_help_has_the_keys_in_force_the_rules_and_the_tips(play, home, size):
    (home / "keys.toml").write_text('undo = "ctrl+y"')
    async with play(size=size) as player:
        await player.click("Help")
        seen = ""
        for _ in range(8):
            seen += player.text
            await player.click("More")
        for wanted in (
            "ctrl+y",
            "left a h 4",
            "How to play",
            "Scoring",
            "corner",
            "descending",
            "pulls",
        ):
            assert wanted in seen
        await player.press("left")
        await player.click("Close")
        assert player.board == board_after("")


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_six_digit_tiles_are_whole_and_aligned(play, size):
    async with play("131072 262144 2 0/524288 0 0 0/0 0 0 0/0 0 0 0", size) as player:
        corner, beside, below = map(player.find, ("131072", "262144", "524288"))
        assert (corner[0], corner[1]) == (below[0], beside[1])
        assert beside[0] > corner[0] + 6


async def test_a_small_terminal_gets_a_notice_and_then_the_same_game(play):
    async with play() as player:
        before = player.text
        await player.pilot.resize_terminal(20, 8)
        await player.press("a", "p")
        await player.until(lambda: "too small" in player.text)
        await player.pilot.resize_terminal(80, 24)
        await player.until(lambda: player.text == before)


@pytest.mark.parametrize("animation", [True, False])
async def test_tiles_slide_unless_animation_is_off(play, animation):
    async with play("0 0 0 512/0 0 0 0/0 0 0 0/0 0 0 0", animation=animation) as player:
        start, y = player.find("512")
        player.app.screen.perform("left")
        assert player.board.cells[0] == 512
        await asyncio.sleep(0)  # One turn of the loop, which paints the first frame.
        first_frame = player.find("512")[0]
        await player.until(lambda: player.find("512") == (start - 27, y))
        assert start - 27 < first_frame < start if animation else first_frame == start - 27


@pytest.mark.parametrize("label", ["Undo", "New Game", "▲"])
async def test_a_button_answers_to_hover(play, label):
    async with play() as player:
        at = player.find(label)
        resting = player.background(*at)
        await player.hover(at)
        assert player.background(*at) != resting
        await player.hover((0, 0))
        assert player.background(*at) == resting


async def test_a_blocked_move_gets_a_brief_sign_on_that_side(play):
    async with play("2 0 0 0/4 0 0 0/0 0 0 0/0 0 0 0") as player:
        player.app.screen.perform("left")
        await player.app.settle()
        assert player.find("×")[0] - player.area("board").x < 2
        await player.until(lambda: "×" not in player.text)


async def test_a_game_that_was_won_and_then_lost_says_both(play):
    async with play("1024 1024 8 16/4 32 64 128/2 4 8 16/4 8 2 2") as player:
        await player.press("a", "c")
        while not player.state.over:
            await player.press(player.board.legal_moves[0].value)
        assert "Game over, but you won" in player.text
        await player.press("g")
        assert "won, over" in player.text


@pytest.mark.parametrize("size", [*SIZES, (34, 14), (80, 12)], ids=str)
async def test_a_newcomer_is_told_how_to_move_and_once_what_makes_a_game_assisted(play, size):
    async with play(size=size, taught=False) as player:
        assert all(word in player.text for word in ("keys", "click", "drag", "classic"))
        await player.press("a")
        assert "assisted" in player.text
        assert not player.state.assisted
    async with play(size=size, taught=False, resume=True) as player:
        await player.press("s")
        assert "assisted" not in player.text


async def test_a_hint_asked_for_before_there_was_room_to_warn_takes_a_second_press(play):
    async with play(size=(40, 20), taught=False) as player:
        await player.press("i")
        await player.settle()
        assert "assisted" in player.text
        assert not player.state.assisted
        await player.press("i")
        await player.until(lambda: player.app.screen.coach.advice)


async def test_undo_in_a_finished_game_warns_first_where_the_lesson_has_no_room(play, home):
    store(home, played(circling(2000))[1])
    async with play(size=(40, 20), resume=True, taught=False) as player:
        await player.press("u")
        assert (player.state.over, player.state.assisted) == (True, False)
        assert "makes the game assisted" in player.text
        await player.press("u")
        assert not player.state.over
