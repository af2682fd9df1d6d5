import asyncio
import os
import tomllib

import pytest

from tests.support import board_after
from tui2048.core.board import DIRECTIONS
from tui2048.play.actions import CONTROLS


def saved(home):
    return tomllib.loads((home / "settings.toml").read_text())


def add_plugin(home, code):
    (home / "plugins").mkdir(exist_ok=True)
    (home / "plugins/mine.py").write_text(f"from tui2048 import *\n{code}")


def engine(evaluate):
    return (
        "@hookimpl\ndef tui2048_hint_engines():\n"
        f"    return [HintEngine('mine', lambda board, budget: {evaluate}, strength=999)]"
    )


async def test_a_theme_is_previewed_and_then_kept_or_dropped(play, home):
    async with play() as player:
        classic = player.background(79, 0)
        await player.click("Themes", "dark")
        dark = player.background(79, 0)
        assert dark != classic
        await player.click("Cancel")
        assert player.background(79, 0) == classic
        await player.click("Themes", "dark", "OK")
        assert saved(home) == {"theme": "dark"}
    async with play(resume=True) as player:
        assert player.background(79, 0) == dark


async def test_the_mouse_alone_chooses_variant_engine_and_animation(play, home):
    async with play(animation=True) as player:
        await player.click("◄", "Variants", "5x5")
        assert player.board.rows == 5
        await player.from_menu("Engines")
        await player.click("corner ")
        await player.from_menu("Animation: on")
        await player.click("Menu", "Faster", "Variants", "classic")
        assert player.board == board_after("a")
    assert saved(home) == {
        "variant": "classic", "engine": "corner", "animation": False, "autoplay_speed": 8,
    }  # fmt: skip


async def test_the_menu_has_every_action_even_on_a_phone(play):
    async with play(size=(40, 20)) as player:
        await player.click("Menu")
        seen = player.text
        bar = player.app.screen.choices.region
        await player.drag(bar.bottom_right_inclusive, bar.bottom_right_inclusive)
        seen += player.text
        missing = {name for name, control in CONTROLS.items() if control.label not in seen}
        assert missing == {*DIRECTIONS, "continue", "copy-result", "build", "top", "name"}


async def test_the_menu_needs_no_scrolling_at_80x24_and_follows_a_resize(play):
    async with play() as player:
        await player.press("m")
        missing = {name for name, control in CONTROLS.items() if control.label not in player.text}
        assert missing == {*DIRECTIONS, "continue", "copy-result", "build", "top", "name"}
        await player.press("right")
        await player.pilot.resize_terminal(40, 20)
        await player.press("right", "end", "up", "enter")
        assert "How to play" in player.text


@pytest.mark.parametrize(
    ("keys", "sign"),
    [
        (["down", "right"], "Statistics:"),
        (["tab", "down"], "Statistics:"),
        (["right", "down", "down", "left"], "*assisted"),
        (["right", "/", *"stat"], "Statistics:"),
    ],
)
async def test_the_menu_has_one_cursor_for_its_two_columns(play, keys, sign):
    async with play() as player:
        await player.press("m", *keys)
        await player.click("OK")
        await player.sees(sign)


async def test_the_menu_takes_its_keys_and_closes_at_a_click_outside(play):
    async with play() as player:
        await player.press("a", "m", "v", "enter", "m")
        await player.drag((0, 0), (0, 0))
        await player.press("s")
        assert player.board == board_after("as")


async def test_an_action_that_hangs_is_interrupted(play, home, monkeypatch):
    monkeypatch.setattr("tui2048.play.plugin_actions.ACTION_SECONDS", 0.01)
    add_plugin(
        home,
        "import signal\n@hookimpl\ndef tui2048_actions():\n"
        "    return [Action('nap', lambda game: signal.pause(), ['1'])]",
    )
    async with play() as player:
        await player.press("1")
        await player.sees("action nap: it did not finish")


async def test_a_plugins_text_stays_text_and_its_fault_costs_only_itself(play, home):
    add_plugin(
        home,
        "@hookimpl\ndef tui2048_actions():\n"
        "    return [Action('boom', lambda game: 1 / 0, ['1'], '[/x]\\x1b[2J'),\n"
        "            Action('say', lambda game: '[b]日本\\x07', ['3']),\n"
        "            Action('push', lambda game: Move('left'), ['5'])]",
    )
    async with play() as player:
        await player.click("[/x]?[2J")
        await player.sees("plugin mine: action boom: ZeroDivisionError")
        await player.press("escape", "3")
        assert "[b]日本?" in player.text
        await player.press("5")
        assert (player.board, player.state.assisted) == (board_after("a"), True)


async def test_a_notice_blocks_no_key_and_stays_in_help(play, home):
    add_plugin(home, "raise SystemExit('no thanks')")
    async with play() as player:
        assert "plugin mine: SystemExit: no thanks" in player.text
        await player.press("a", "question_mark")
        assert player.board == board_after("a")
        assert "no thanks" in player.text


async def test_a_hint_lights_the_best_direction_and_ranks_the_rest(play, home):
    add_plugin(home, engine("{d: 'lurd'.index(d[0]) for d in board.legal_moves}"))
    async with play() as player:
        await player.click("Hint")
        await player.settle()
        assert "Down " in player.text and "The others are worse." in player.text
        assert player.background(*player.find("▼ 1")) != player.background(*player.find("◄ 4"))
        assert player.find("▼▼")[1] == player.area("board").bottom - 1
        assert player.state.assisted
        await player.press("a")
        assert "▼ 1" not in player.text


async def test_an_answer_for_an_older_position_is_dropped(play, home):
    """The engine is held on the first position until a hint on the second has been asked for."""
    os.mkfifo(gate := home / "gate")
    held = f"board.top_tile == 2 and open({str(gate)!r}).read()"
    values = "{way: board.top_tile * (way == 'right') for way in board.legal_moves}"
    add_plugin(home, engine(f"({held}, {values})[1]"))
    async with play("2 2 0/0 0 0/0 0 0") as player:
        await player.press("i")
        with await asyncio.to_thread(gate.open, "w"):
            await player.press("a", "i")
        await player.settle()
        assert player.app.screen.coach.advice.values["right"] == 4
        assert "► 1" in player.text


@pytest.mark.parametrize("evaluate", ["1 / 0", "{'sideways': 1}", "__import__('os')._exit(3)"])
async def test_a_bad_engine_gets_a_notice_and_the_game_goes_on(play, home, evaluate):
    add_plugin(home, engine(evaluate))
    async with play() as player:
        await player.press("p")
        await player.settle()
        assert "engine mine" in player.text
        await player.press("a")
        assert (player.board, player.state.assisted) == (board_after("a"), False)


async def test_autoplay_plays_until_any_key(play, home):
    (home / "settings.toml").write_text("autoplay_speed = 16")
    async with play() as player:
        await player.click("Autoplay", "Faster")
        assert "32 moves a second" in player.text
        await player.until(lambda: player.state.position.moves >= 3)
        await player.press("o")
        moves = player.state.position.moves
        await player.settle()
        assert (player.state.position.moves, player.state.assisted) == (moves, True)
        assert "Stop" not in player.text


@pytest.mark.parametrize("cover", ["shrinking", "a notice"])
async def test_autoplay_stops_when_the_board_goes_out_of_sight(play, cover):
    async with play() as player:
        await player.press("p")
        await player.until(lambda: player.state.position.moves)
        if cover == "shrinking":
            await player.pilot.resize_terminal(20, 8)
        else:
            player.session.notices.add("Something happened")
            await player.sees("Something happened")
            await player.click("Something happened")
            assert "Notices" in player.text
        await player.settle()
        assert player.state.position.moves < 20


async def test_changing_the_engine_during_a_hint_is_no_fault_of_either(play, home):
    add_plugin(home, engine("__import__('signal').pause()"))
    async with play() as player:
        await player.press("i")
        await player.click("Menu", "Engines", "corner ")
        await player.settle()
        await player.press("i")
        await player.until(lambda: player.state.assisted)
        assert not player.session.notices.told
