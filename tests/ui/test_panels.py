import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.plugin.samples import hook, write
from tui2048.render.geometry import Area, Size
from tui2048.render.layout import lay_out

SIZES = [(80, 24), (40, 20), (80, 12), (60, 30), (120, 40)]


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_panels_are_in_view_beside_one_that_floods(play, home, size):
    panels = "Panel('flood', lambda _: 'flood ' * 9999), Panel('own', lambda g: f'[b]{g.moves}!')"
    write(home / "plugins/signs.py", hook("panels", f"return [{panels}]"))
    write(home / "told-of-assists")
    async with play(size=size) as player:
        await player.press("a", "s")
        await player.sees("Moves 2")
        await player.sees("[b]2!")


async def test_an_observers_line_comes_without_a_key_and_goes_by_itself(play, home, monkeypatch):
    observer = "Observer('cheer', lambda game, event: 'Well done' if game.moves else None)"
    write(home / "plugins/cheer.py", hook("observers", f"return [{observer}]"))
    monkeypatch.setattr("tui2048.play.watchers.NEWS_SECONDS", 1.5)
    async with play() as player:
        await player.press("a")
        await player.sees("Well done")
        await player.until(lambda: "Well done" not in player.text)


async def test_the_time_runs_between_moves_only_if_the_player_wants_it(play, home):
    async with play() as player:
        assert player.session.watchers.seconds_to_next_change(player.app.seat.game) is None
    write(home / "settings.toml", "[plugins.moves-and-time]\ntick = true")
    async with play() as player:
        before = player.text
        await player.until(lambda: player.text != before)
        assert "Moves 0" in player.text


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_the_first_frame_has_the_bundled_panel(launch, size):
    with launch(size=size) as terminal:
        terminal.wait_for_frame()
        assert b"Moves 0" in terminal.output.partition(b"\x1b[6n")[0]


@given(
    st.integers(2, 8), st.integers(2, 8), st.integers(30, 200), st.integers(8, 60), st.booleans()
)
def test_their_room_is_on_the_screen_and_overlaps_nothing(rows, cols, width, height, halted):
    def cells(area):
        return {(x, y) for x in range(area.x, area.right) for y in range(area.y, area.bottom)}

    layout = lay_out(rows, cols, Size(width, height))
    if not isinstance(layout, Size):
        room = cells(layout.panels(halted=halted))
        assert room <= cells(Area(0, 0, width, height))
        taken = [layout.header, layout.status, layout.board, layout.left, layout.right, layout.tip]
        for area in (*taken, *layout.toolbars, layout.banner if halted else layout.dpad):
            assert not room & cells(area)
