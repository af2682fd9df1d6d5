import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import set_cell_size
from rich.style import Style

from tests.support import circling, played, store
from tui2048.render.canvas import Ink
from tui2048.render.glyphs import Charset
from tui2048.terminal.wire import Wire
from tui2048.theme.palette import Depth
from tui2048.ui.driver.app import TerminalApp
from tui2048.ui.driver.frames import put_update

WIDTH, HEIGHT = 12, 6
colours = st.sampled_from(["default", "color(1)", "color(209)", "#102030"])
inks = st.builds(Ink, colours, colours, st.booleans(), st.just(False), st.booleans(), st.booleans())
runs = st.tuples(st.text("  2▲日", max_size=4), inks)
rows = st.tuples(st.integers(0, HEIGHT - 1), st.tuples(runs, runs, runs))


def emulator():
    screen = pyte.Screen(WIDTH, HEIGHT)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[?7l")
    return screen, stream


def visible(screen):
    def seen(cell):
        ink, paper = (f"fg {cell.fg}", f"bg {cell.bg}")[:: -1 if cell.reverse else 1]
        ink, paper = (side if "default" in side else side[3:] for side in (ink, paper))
        return paper, cell.underscore, cell.data != " " and (cell.data, ink, cell.bold)

    return [seen(screen.buffer[y][x]) for y in range(HEIGHT) for x in range(WIDTH)]


def drawn_by_rich(text, ink):
    marks = {mark: getattr(ink, mark) for mark in ("bold", "underline", "reverse")}
    return Style(color=ink.colour, bgcolor=ink.background, **marks).render(text)


@given(st.lists(st.lists(rows, max_size=5), max_size=5), st.booleans())
def test_the_changes_alone_give_the_same_picture_as_drawing_it_all(frames, erases):
    wire, (screen, stream), (expected, plain) = (
        Wire(Depth.TRUE, Charset.UNICODE, erases=erases),
        emulator(),
        emulator(),
    )
    wire.resize(WIDTH, HEIGHT)
    blank = [(y, [("", Ink())] * 3) for y in range(HEIGHT)]
    for frame in [blank, *frames]:
        for y, parts in frame:
            padded = [(set_cell_size(text, 4), ink) for text, ink in parts]
            wire.put(0, y, padded)
            plain.feed(f"\x1b[{y + 1}H" + "".join(drawn_by_rich(*run) for run in padded))
        stream.feed(wire.flush())
        assert visible(screen) == visible(expected)
        assert wire.flush() == ""


@pytest.mark.parametrize("size", [(80, 24), (40, 20)], ids=str)
async def test_the_apps_updates_leave_nothing_stale(play, home, monkeypatch, size):
    store(home, played(circling(40))[1])
    (home / "settings.toml").write_text('engine = "corner"')
    wire, screen = Wire(Depth.INDEXED, Charset.UNICODE, erases=True), pyte.Screen(*size)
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
