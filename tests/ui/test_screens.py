"""What every screen owes the player, and what a Textual developer expects of the app."""

from contextlib import closing

import pytest
from textual.screen import Screen
from textual.widgets import Button, Input

from tests.support import SEED, board_after, circling, played, store
from tests.ui.test_choices import add_plugin
from tui2048 import Variant
from tui2048.core.rules import start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.storage.paths import Paths
from tui2048.ui.app import GameApp

HOSTILE = "[/x][@click=app.quit]"


async def test_a_stock_screen_takes_keys_text_and_clicks_and_wears_the_theme(play):
    class Form(Screen):
        def compose(self):
            yield Input()
            yield Button("Send")

        def on_button_pressed(self):
            self.dismiss(self.query_one(Input).value)

    async with play() as player:
        sent, page = [], player.background(0, 23)
        player.app.push_screen(Form(), sent.append)
        await player.press(*"Quad")
        assert player.background(0, 23) == page
        player.app.notify("Saved")
        await player.sees("Saved")
        await player.click("Send")
        assert (sent, player.board) == (["Quad"], board_after(""))


async def test_pilots_own_click_plays(play):
    async with play() as player:
        await player.pilot.click(offset=player.find("◄"))
        assert player.board == board_after("a")


async def test_a_game_that_is_not_stored_is_played_and_leaves_nothing(home):
    game = Game(Timeline(start(CLASSIC, SEED, 0)))
    with closing(Session(Paths.find())) as session:
        async with GameApp(session, game).run_test() as pilot:
            await pilot.press("a", "s", "u", "d")
    assert game.state.position.board == board_after("ad")
    assert not (home / "games").exists()


@pytest.mark.parametrize(
    ("entry", "sign", "way_out"),
    [
        ("Variants", "goal 256", "Cancel"),
        ("Puzzles", "Find the best move.", "Back"),
        ("Games", "Played", "Back"),
        ("Statistics", "Unassisted", "Back"),
        ("Replay", "Play from here", "Back"),
        ("Review", "Retry here", "Back"),
        ("Themes", "dark", "Cancel"),
        ("Engines", "corner", "Cancel"),
        ("Help", "How to play", "Close"),
        ("New Game", "Start a new game?", "No"),
    ],
)
async def test_every_screen_opens_and_closes_by_mouse_on_a_phone(play, entry, sign, way_out):
    async with play(size=(40, 20)) as player:
        await player.click(*"◄▼►", "Menu")
        if entry not in player.text:
            await player.wheel((20, 10), 9)
        await player.click(entry)
        await player.sees(sign)
        for button in player.app.screen.query(Button):
            assert not button.display or button.label.plain.strip() in player.text
        await player.click(way_out, "▲")
        assert player.board == board_after("asdw")


async def test_outside_text_stays_text_on_every_screen(play, home):
    store(home, played(circling(9), variant=Variant(HOSTILE))[1])
    add_plugin(
        home,
        f"T = {HOSTILE!r}\n"
        "@hookimpl\ndef tui2048_variants(): return [Variant(T, description=T + '\\x1b[2J')]\n"
        "@hookimpl\ndef tui2048_themes(): return [Theme(T, description=T + '\\x1b[2J')]\n"
        "@hookimpl\ndef tui2048_actions(): return [Action('x1', print, label=T, help=T)]\n"
        "@hookimpl\ndef tui2048_hint_engines():\n"
        "    even = lambda board, budget: dict.fromkeys(board.legal_moves, 1)\n"
        "    return [HintEngine(T, even, description=T, strength=999)]",
    )
    async with play(resume=True) as player:
        for keys in ("", "m", ("v", "end"), ("t", "end"), ("e", "end"), "g", "x", "b", "z"):
            await player.press(*keys)
            await player.settle()
            assert HOSTILE[:9] in player.text
            assert "\x1b" not in player.text
            await player.press("escape")
        await player.press("g", "delete")
        assert f"Delete the {HOSTILE}" in player.text


@pytest.mark.parametrize(
    "text", ["二〇四八の盤面" * 6, "नमस्ते दुनिया " * 8], ids=["CJK", "Devanagari"]
)
async def test_a_long_line_in_any_script_is_shown_whole(play, home, text):
    add_plugin(
        home, f"@hookimpl\ndef tui2048_actions(): return [Action('say', lambda _: {text!r}, '1')]"
    )
    async with play(size=(40, 20)) as player:
        await player.press("1")
        await player.until(lambda: "".join(text.split()) in "".join(player.text.split()))


async def test_a_list_filters_by_typing_and_slash_reaches_letters_that_are_keys(play):
    async with play() as player:
        await player.press("v", *"4x6", "enter")
        assert player.state.started.variant.name == "4x6"
        await player.press("v", *"jtwos")
        assert "even" not in player.text
        await player.press("enter", "m", "slash", *"stat", "enter")
        assert "Statistics: twos" in player.text
        await player.press("x", "t", *"nothing", "enter", "escape")
        assert player.state.started.variant.name == "twos"


async def test_games_sort_filter_and_scroll_to_any_of_many(play, home):
    for number in range(250):
        log = played(circling(number % 50 + 1), f"{number}", time=1e9 + 86400 * number)[1]
        store(home, log, f"g{number}")
    async with play() as player:
        await player.press("g")
        await player.settle()
        top = max(game.score for game in player.session.shelf.listing().games)
        await player.click("Score")
        assert f" {top} " in player.text.splitlines()[3]
        await player.click("Played")
        await player.wheel((40, 10), 130)
        assert "2001-09-09" in player.text
        await player.press(*"2001-12-25", "down", "backspace", "4")
        assert player.text.count("classic") == 1
        await player.press("enter")
        assert player.state.started.seed == "106"


async def test_the_daily_and_a_retry_go_by_their_names(play):
    async with play() as player:
        await player.click("Daily")
        assert "classic daily" in player.text
        await player.press(*"asdw", "b", "right", "enter")
        assert "classic retry" in player.text
        await player.press("g")
        assert "classic retry" in player.text
        assert "daily 20" in player.text
