import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style

from tests.support import circling, played, store
from tui2048.terminal.wire import Wire
from tui2048.ui.driver import TerminalApp, put_update

WIDTH, HEIGHT = 12, 6
colours = st.sampled_from(["default", "color(1)", "color(209)", "#102030"])
styles = st.builds(Style, color=colours, bgcolor=colours, bold=st.booleans(), reverse=st.booleans())
runs = st.tuples(st.text("  2▲日", max_size=4), styles)
rows = st.tuples(st.integers(0, HEIGHT - 1), st.tuples(runs, runs, runs))


def emulator():
    screen = pyte.Screen(WIDTH, HEIGHT)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[?7l")
    return screen, stream


def visible(screen):
    cells = (screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [cell if cell.data != " " else (cell.bg, cell.reverse) for cell in cells]


@given(st.lists(st.lists(rows, max_size=5), max_size=5))
def test_the_changes_alone_give_the_same_picture_as_drawing_it_all(frames):
    wire, (screen, stream), (expected, plain) = Wire(), emulator(), emulator()
    wire.resize(WIDTH, HEIGHT)
    blank = [(y, [("", Style())] * 3) for y in range(HEIGHT)]
    for frame in [blank, *frames]:
        for y, parts in frame:
            segments = [Segment(set_cell_size(text, 4), style) for text, style in parts]
            wire.put(0, y, segments)
            plain.feed(f"\x1b[{y + 1}H" + "".join(s.style.render(s.text) for s in segments))
        stream.feed(wire.flush())
        assert visible(screen) == visible(expected)
        assert wire.flush() == ""


@pytest.mark.parametrize("size", [(80, 24), (40, 20)], ids=str)
async def test_the_apps_updates_leave_nothing_stale(play, home, monkeypatch, size):
    store(home, played(circling(40))[1])
    (home / "settings.toml").write_text('engine = "corner"')
    wire, screen = Wire(), pyte.Screen(*size)
    wire.resize(*size)
    stream = pyte.Stream(screen)

    def display(app, page, update):
        put_update(wire, update)
        stream.feed(wire.flush())

    monkeypatch.setattr(TerminalApp, "_display", display)
    async with play(size=size, resume=True) as player:
        for keys in (["i"], ["z"], ["escape", "t", "j"], ["enter", "g", "z"]):
            await player.press(*keys)
            await player.settle()
            await player.until(lambda: "\n".join(screen.display) == player.text)
