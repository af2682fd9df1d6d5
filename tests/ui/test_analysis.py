import json
import os
import random
from contextlib import asynccontextmanager, closing

import pytest
from textual import events

from tests.support import NEARLY_OVER, shown
from tests.ui.conftest import Player
from tui2048 import Board
from tui2048.core.variant import CLASSIC
from tui2048.engines.sentences import hint_lines
from tui2048.play.analysis import Analysis
from tui2048.play.session import Session
from tui2048.render.geometry import Size
from tui2048.storage.paths import Paths
from tui2048.ui.app import GameApp
from tui2048.ui.screens.analysis import AnalysisScreen

PAIR = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
EMPTY = str(Board.empty(4, 4))
SIZES = [(40, 20), (80, 24)]


class Analyst(Player):
    @property
    def shown(self):
        return str(self.app.screen.board.picture.board)

    @property
    def advice(self):
        return self.app.screen.advice.picture.choices

    async def point(self, *cells):
        view = self.app.screen.board
        size, region = Size(*view.size), view.region
        for cell in cells:
            spots = [(x, y) for y in range(size.height) for x in range(size.width)]
            spots = [spot for spot in spots if view.picture.cell_at(*spot, size) == cell]
            at = region.offset + spots[len(spots) // 2]
            await self.drag(at, at)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.press()


@pytest.fixture
def analyse():
    @asynccontextmanager
    async def run(position=None, size=(80, 24)):
        with closing(Session(Paths.find())) as session:
            session.preferences.settings.animation = False
            analysis = Analysis(session, CLASSIC, position and Board.parse(position))
            app = GameApp(session, lambda *wiring: AnalysisScreen(analysis, *wiring))
            async with app.run_test(size=size, notifications=True) as pilot:
                await (analyst := Analyst(pilot)).press()
                yield analyst

    return run


@pytest.mark.parametrize("size", SIZES)
async def test_the_mouse_alone_sets_up_moves_and_places_tiles(analyse, home, size):
    async with analyse(size=size) as me:
        await me.click("Size", "3x3")
        for cell, tile in (((0, 1), "256"), ((0, 2), "256"), ((2, 2), "2048"), ((2, 2), "empty")):
            await me.point(cell)
            await me.click(f"{tile} ")
        assert me.shown == "0 256 256/0 0 0/0 0 0"
        await me.click("Clear", "Undo", "OK", "◄")
        await me.point((0, 0))
        assert "lands on another tile" in " ".join(me.text.split())
        await me.point((1, 1))
        assert me.shown == "512 0 0/0 2 0/0 0 0"
        await me.point((1, 1))
        assert me.shown == "512 0 0/0 4 0/0 0 0"
        await me.click("Undo", " 4 ")
        await me.point((2, 0))
        assert me.shown == "512 0 0/0 0 0/4 0 0"
        await me.click("►", "Chance")
        assert sum(Board.parse(me.shown).cells) in (518, 520)
        await me.click("Undo", "Undo", "Copy")
        assert me.app.clipboard == "512 0 0/0 0 0/4 0 0"
        await me.click("Auto")
        corner = me.area("board").offset + (8, 1)  # noqa: RUF005
        await me.drag(corner, corner + (12, 0))  # noqa: RUF005
        assert sum(Board.parse(me.shown).cells) in (518, 520)
        await me.click("Undo")
        assert me.shown == me.app.clipboard
        await me.click("Back")
        assert me.app.return_code == 0
    assert list(home.iterdir()) == []


async def test_keys_alone_do_the_same(analyse):
    async with analyse() as me:
        await me.press(*"128,1024,0,16/", "down", "4", "4", "right", "8", "backspace", "7")
        assert me.shown == "128 1024 0 16/0 0 0 0/4 0 0 0/0 0 0 0"
        assert "No tile begins with 7." in me.text
        await me.press("enter", "4", "down", "down", "right", "4")  # The first 4 is the keypad's.
        assert me.shown == "128 1024 16 0/0 0 0 0/4 0 0 0/0 0 4 0"
        await me.press("enter")
        assert me.shown.endswith("/0 0 2 0")
        await me.press("u", "space")
        assert sum(Board.parse(me.shown).cells) in (1174, 1176)


async def test_a_position_is_pasted_or_typed_in_any_form(analyse):
    async with analyse(PAIR) as me:
        await me.paste("\ufeff2\t0\t4\r0\t8\t0\r")
        assert me.shown == "2 0 4/0 8 0"
        await me.paste("1234000000000000")
        assert me.shown.startswith("2 4 8 16/")
        await me.paste("[/x] \x1b[31m")
        assert me.shown.startswith("2 4 8 16/")
        assert "\x1b" not in me.text
        await me.press("t", *"2 4", "enter", *"8 0", "enter", "enter")
        assert me.shown == "2 4/8 0"
        await me.press("t")
        await me.paste("2 0/0 3")
        assert "is not a tile" in me.text
        await me.press("backspace", "4", "enter")
        assert me.shown == "2 0/0 4"
        await me.press(*"uuuu")
        assert me.shown == PAIR


async def test_the_advice_is_a_hints_sentence_and_never_one_for_another_position(analyse):
    async with analyse(PAIR) as me:
        await me.settle()
        first = me.advice
        only_up = "0 0 0 0/2 4 8 16/4 8 16 32/8 16 32 64"
        me.app.screen.take_paste(NEARLY_OVER)
        await me.pilot.pause(0)  # The engine is asked, and the board changes under it.
        me.app.screen.take_paste(only_up)
        assert me.advice == ("Thinking…",)
        await me.settle()
        hint = me.session.hints.adviser(CLASSIC).hint(Board.parse(only_up), CLASSIC)
        assert me.advice == hint_lines(hint) != first
        await me.sees("Up ")
        await me.press("up")
        assert "as advised" in me.text
        await me.paste("2 4/4 2")
        assert "No move is possible." in me.text


async def test_an_unassisted_game_is_not_shown_unless_it_becomes_assisted(play, cli):
    async with play(size=(40, 20)) as player:
        me = Analyst(player.pilot)
        await me.press("a", "s")
        await me.from_menu("Analysis Board")
        assert "assisted" in me.text
        await me.press("enter")
        assert me.shown == EMPTY
        await me.click("Back")
        await me.from_menu("Analysis Board")
        await me.click("Cancel")
        assert not me.state.assisted
        await me.from_menu("Analysis Board")
        await me.click("This game")
        board = str(me.board)
        assert (me.shown, me.state.assisted, me.state.shown) == (board, True, 3)
        await me.press("right", "space", "escape")
        await me.from_menu("Analysis Board")
        assert me.shown == board
    assert shown(cli)["assisted"]
    assert [game["moves"] for game in json.loads(cli("games", "--json").stdout)] == [2]


@pytest.mark.parametrize("seed", range(int(os.environ.get("TUI2048_MONKEYS", "1"))))
def test_undo_takes_back_any_run_of_keys_and_clicks(launch, seed):
    luck = random.Random(seed)
    spots = [(luck.randint(1, 80), luck.randint(1, 23)) for _ in range(20)]
    inputs = [*"wasd0124uercx/\r \x7f", *(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m" for x, y in spots)]
    with launch("analyse", PAIR, ready="Try a move") as terminal:
        terminal.send("".join(luck.choices(inputs, k=100)) + "u" * 100 + "q")
        terminal.wait(PAIR)


def test_a_real_terminal_keeps_the_lines_of_a_paste_and_shows_the_position_at_the_end(launch):
    with launch("analyse", ready="The board is empty") as terminal:
        terminal.send("\x1b[200~4096 0 0\r0 8192 0\r\x1b[201~")
        terminal.wait("Analysis: 2x3")
        terminal.send("q")
        terminal.wait("4096 0 0/0 8192 0")


ENGINE = """
import time
from tui2048 import Chances, HintEngine, hookimpl

def evaluate(board, budget):
    if board.top_tile == 512:
        time.sleep(60)
    return dict.fromkeys(board.legal_moves, 1 / (board.top_tile != 256))

def chances(board, budget):
    return Chances(64, dict.fromkeys(board.legal_moves, 0.37))

@hookimpl
def tui2048_hint_engines():
    return [HintEngine(name="seer", evaluate=evaluate, chances=chances, strength=10**6)]
"""


async def test_chances_show_and_an_engine_that_fails_or_hangs_costs_only_its_advice(analyse, home):
    (home / "plugins").mkdir()
    (home / "plugins/seer.py").write_text(ENGINE)
    async with analyse("256" + PAIR[1:], size=(40, 20)) as me:
        await me.sees("There is no advice")
        await me.paste(PAIR)
        await me.sees("37%")
        await me.paste("512" + PAIR[1:])
        await me.press("down", "2")
        assert me.shown == "2 0 0 0/0 0 0 0/0 0 0 0/512 2 0 0"
        assert me.advice == ("Thinking…",)
