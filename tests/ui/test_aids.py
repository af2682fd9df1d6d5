"""Hints as sentences, hints that stay on, and warnings."""

import pytest

from tests.support import RISKY
from tests.ui.test_choices import add_plugin, engine, saved
from tui2048 import Board

WITH_CHANCES = """
@hookimpl
def tui2048_hint_engines():
    chances = lambda board, budget: Chances(2048, dict.fromkeys(board.legal_moves, 0.5), "a novice")
    return [HintEngine("mine", lambda board, budget: "down", strength=999, chances=chances)]
"""


@pytest.mark.parametrize("size", [(34, 20), (40, 20), (80, 24), (150, 50)], ids=str)
async def test_a_hint_shows_the_risk_and_whose_the_chances_are(play, home, size):
    add_plugin(home, WITH_CHANCES)
    async with play(RISKY, size) as player:
        await player.press("i")
        await player.sees("19%")
        assert "Down" in player.text or "Go down" in player.text
        assert "novice" in player.text and "50%" in player.text


async def test_the_mouse_alone_leaves_hints_on_and_they_wait_in_a_new_game(play, home):
    async with play() as player:
        await player.click("Menu", "Auto Hints: off")
        assert "assisted." in player.text and not player.state.assisted
        await player.click("Yes")
        await player.sees(" 1 ")
        await player.click("◄")
        await player.until(lambda: player.app.screen.coach.advice)
        assert player.state.assisted and saved(home) == {"auto_hints": True}
    async with play(resume=True) as player:
        await player.until(lambda: player.app.screen.coach.advice)
        await player.click("Daily")
        await player.press("a", "s")
        await player.settle()
        assert "Hints wait" in player.text and not player.state.assisted


async def test_a_warning_stays_up_beside_a_hint_and_a_second_click_plays_the_move(play, home):
    (home / "settings.toml").write_text("auto_hints = true")
    async with play(RISKY) as player:
        await player.click("Menu", "Warnings: off", "►")
        await player.settle()
        assert "Right: 19% risk of losing" in player.text
        assert player.board == Board.parse(RISKY)
        await player.click("►")
        assert player.state.position.moves == 1
        await player.press("u", "d")
        assert player.state.position.moves == 0


async def test_hints_that_stay_on_do_not_keep_asking_a_broken_engine(play, home):
    (home / "settings.toml").write_text("auto_hints = true")
    add_plugin(home, engine(f"open({str(home / 'asked')!r}, 'a').write('x') / 0"))
    async with play("2 2 0/0 0 0/0 0 0") as player:
        for key in "asd":
            await player.settle()
            await player.press(key)
        await player.settle()
        assert (home / "asked").read_text() == "x"
