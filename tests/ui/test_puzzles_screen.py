import pytest

from tests.support import circling, played, store
from tui2048.core.variant import CLASSIC
from tui2048.engines.kept_reviews import KeptReview, keep
from tui2048.engines.puzzles import bundled
from tui2048.render.dpad import ARROWS
from tui2048.storage.paths import Paths

PUZZLES = bundled()
DRAGS = {"up": (0, -3), "down": (0, 3), "left": (-6, 0), "right": (6, 0)}


def wrong(puzzle):
    return next(way for way in puzzle.board.legal_moves if way is not puzzle.best)


async def open_puzzles(player):
    await player.from_menu("Puzzles")
    await player.sees("Find the best move.")
    return player.app.screen


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (80, 12)])
async def test_puzzles_are_answered_by_mouse_alone(play, size):
    async with play(size=(size[0], max(size[1], 20))) as player:
        before, screen = player.state, await open_puzzles(player)
        await player.pilot.resize_terminal(*size)
        await player.settle()
        assert (screen.board.picture.hint, screen.dpad.picture.pressed) == (None, None)
        await player.click(ARROWS[PUZZLES[0].best])
        assert "Correct" in player.text
        await player.click("Next")
        await player.sees("Find the best move.")

        (x, y), (across, down) = map(int, player.area("board").center), DRAGS[wrong(PUZZLES[1])]
        await player.drag((x, y), (x + across, y + down))
        assert "Missed" in player.text
        shown = " ".join(
            " ".join(strip.crop(player.area("words").x).text for strip in player.strips).split()
        )
        assert " ".join(PUZZLES[1].judge(wrong(PUZZLES[1])).sentences) in shown
        assert screen.board.picture.hint is PUZZLES[1].best
        assert "1 of 120 solved, 1 to retry" in player.text
        await player.click("Back")
        assert player.state == before


async def test_moves_after_the_answer_only_show_where_they_lead(play, home):
    puzzle = PUZZLES[0]
    async with play() as player:
        screen = await open_puzzles(player)
        await player.press(wrong(puzzle), puzzle.best)
        assert f"After {puzzle.best}" in player.text
        assert screen.board.picture.board != puzzle.board
        await player.press(puzzle.best)
        assert screen.board.picture.board == puzzle.board
        assert (home / "puzzles.txt").read_text().split() == [puzzle.key, "missed"]


async def test_the_level_button_goes_through_the_levels(play):
    async with play(size=(40, 20)) as player:
        screen = await open_puzzles(player)
        for sign in ("Easy: 0 of 40", "Medium:", "Hard:", "No puzzles from your", "Puzzles: 0"):
            await player.click("Level")
            await player.sees(sign)
        assert screen.board.picture.board == PUZZLES[0].board


async def test_statistics_show_progress_or_how_to_get_some(play, home):
    store(home, played(circling(2000), "old")[1])
    async with play() as player:
        await player.press("x")
        await player.sees("choose Review in the menu")
        keep(Paths.find(), KeptReview("game", "[/x]", CLASSIC, 71.2, ()))
        await player.press("escape", "!", *"asd", "x")
        await player.sees("Accuracy, by [/x]")
        for wanted in ("71% last", "1 day, longest 1", "in the last 1 finished", "100%"):
            assert wanted in player.text


def test_the_command_opens_the_full_screen(launch, home):
    with launch("puzzles", ready="Find the best move.") as terminal:
        terminal.click(ARROWS[PUZZLES[0].best])
        terminal.wait("Correct")
        terminal.click("Back")
        assert terminal.wait_for_exit() == 0
    assert not list(home.glob("games/*"))
