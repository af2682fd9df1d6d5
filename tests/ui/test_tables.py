import pytest

from tests.engines.solver import files, install
from tui2048.play import session


@pytest.fixture(autouse=True)
def hold(home):
    install(home)
    (path := home / "hold").touch()
    return path


async def test_hints_go_on_during_a_build_and_the_engine_then_takes_over(play, home, hold):
    async with play() as me:
        await me.press("i")
        assert "20 MB" in me.text and not me.state.assisted
        await me.press("y")
        await me.sees("Building 50%")
        await me.until(lambda: me.app.screen.coach.advice)
        assert not me.app.screen.coach.advice.exact
        hold.unlink()
        await me.until(lambda: me.app.screen.coach.advice.exact)
        await me.sees("solver is ready")
        assert "Building" not in me.text and files(home) == ["all.summary", "all.table"]


async def test_a_no_lasts_until_the_engine_is_picked(play):
    async with play() as me:
        await me.press("i", "n")
        await me.until(lambda: me.state.assisted)
    async with play() as me:
        await me.press("i")
        await me.until(lambda: me.state.assisted)
        await me.press("e")
        await me.click("needs its table")
        await me.sees("20 MB")
        await me.press("y")
        await me.sees("Building 50%")


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
async def test_a_click_on_the_progress_stops_the_build(play, home, size):
    async with play(size=size) as me:
        await me.press("i", "y")
        await me.sees("50%")
        await me.click("50%", "Yes")
        assert "50%" not in me.text and files(home) == ["all.declined"]


async def test_quitting_discards_a_build_and_the_next_game_asks_again(play, home):
    for _ in range(2):
        async with play() as me:
            await me.press("i", "y")
            await me.sees("Building 50%")
        assert not files(home)


async def test_a_failed_build_says_why_and_is_not_offered_again_in_that_run(play, home, hold):
    hold.rename(home / "full")
    async with play() as me:
        await me.press("i", "y")
        await me.until(lambda: any("no space left" in told for told in me.session.notices.told))
        await me.press("left", "i")
        assert "20 MB" not in me.text


@pytest.mark.parametrize("waits", [True, False])
async def test_a_review_can_wait_for_the_table(play, hold, waits):
    async with play() as me:
        await me.press("left", "down", "right", "z")
        await me.sees("20 MB")
        await me.press("y")
        await me.sees("Building its table: 50%")
        if waits:
            hold.unlink()
        else:
            await me.click("Don't wait")
        await me.sees("Accuracy")
        assert ("by solver" in me.text) == waits


async def test_the_analysis_board_asks_too(play):
    async with play("2 2 0/0 4 0/0 0 8") as me:
        await me.from_menu("Analysis Board")
        await me.sees("20 MB")
        await me.press("y")
        await me.sees("Building 50%")
        await me.press("b", "y")
        await me.sees("Analysis: 3x3")


async def test_without_the_build_action_nothing_is_offered(play, home, monkeypatch):
    def without_build(*arguments, every=session.all_controls):
        return {word: row for word, row in every(*arguments).items() if word != "build"}

    monkeypatch.setattr(session, "all_controls", without_build)
    async with play() as me:
        await me.press("i")
        await me.until(lambda: me.state.assisted)
        assert not files(home)
