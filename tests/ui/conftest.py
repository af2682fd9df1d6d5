import asyncio
from contextlib import asynccontextmanager, closing

import pytest
from textual import events

from tests.support import SEED
from tests.terminal import COMMAND, PATIENCE, Terminal
from tui2048 import Board
from tui2048.core.rules import Position
from tui2048.play.session import Session
from tui2048.storage.paths import Paths
from tui2048.ui.app import GameApp


class Player:
    """Reads the screen and clicks on what it says, through Pilot."""

    def __init__(self, pilot):
        self.pilot, self.app, self.session = pilot, pilot.app, pilot.app.session
        self._clock = 0.0

    @property
    def state(self):
        return self.app.seat.state

    @property
    def board(self):
        return self.state.position.board

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def find(self, text):
        """Where `text` starts, lowest on the screen first."""
        rows = list(enumerate(self.text.splitlines()))
        found = [(line.index(text), y) for y, line in rows if text in line]
        assert found, f"{text!r} is not in\n{self.text}"
        return found[-1]

    def background(self, x, y):
        return next(iter(self.strips[y].crop(x, x + 1))).style.bgcolor.get_truecolor().hex

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.until(lambda: not self.app.input.busy)

    async def drag(self, start, end, button=1, seconds_later=1.0):
        self._clock += seconds_later
        # Posted to the app as a driver would; Pilot's own clicks skip the app's queue.
        for kind, (x, y) in (
            (events.MouseDown, start),
            (events.MouseMove, end),
            (events.MouseUp, end),
        ):
            event = kind(None, x, y, 0, 0, button, False, False, False)
            event.time = self._clock
            self.app.post_message(event)
        await self.pilot.pause()
        await self.until(lambda: not self.app.input.busy)

    async def click(self, *texts):
        for text in texts:
            await self.drag(self.find(text), self.find(text))

    async def from_menu(self, label):
        """Open the menu, scroll to `label` if it is below the fold, and click it."""
        await self.click("Menu")
        choices = self.app.screen.choices
        while label not in self.text and choices.scroll_y < choices.max_scroll_y:
            await self.wheel(choices.region.offset, 2)
        await self.click(label)

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            await self.pilot.pause()
            while not holds():
                await self.pilot.pause()

    async def settle(self):
        await self.until(lambda: not self.app.workers)
        await self.app.settle()
        self.app.draw()

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def hover(self, at):
        self.app.post_message(events.MouseMove(None, *at, 0, 0, 0, False, False, False))
        await self.pilot.pause()
        await self.press()

    async def wheel(self, at, turns):
        for _ in range(turns):
            self.app.post_message(events.MouseScrollDown(None, *at, 0, 0, 0, False, False, False))
        await self.pilot.pause()
        await self.press()

    def area(self, part):
        """Where a part of the game screen is."""
        return self.app.screen.query_one(f"#{part}").region


@pytest.fixture
def play(home):
    """Open the app on a seeded game, or with `resume` on the last one."""

    @asynccontextmanager
    async def run(
        position=None, size=(80, 24), variant="classic", resume=False, animation=False, taught=True
    ):
        if taught:
            (home / "told-of-assists").touch()
        with closing(Session(Paths.find())) as session:
            session.preferences.settings.animation = animation
            if resume:
                game = session.shelf.last(session.catalog.variants[variant])
            elif position is None:
                game = session.shelf.new(session.catalog.variants[variant], SEED)
            else:
                board = Board.parse(position)
                rules = session.catalog.variant_for(board.rows, board.cols)
                game = session.shelf.new(rules, SEED, Position(board))
            async with GameApp(session, game).run_test(size=size, notifications=True) as pilot:
                await (player := Player(pilot)).press()
                yield player

    return run


@pytest.fixture
def launch():
    """Start the installed command on a pty, on a seeded game unless told otherwise."""

    def run(*arguments, ready="Quit", **options):
        terminal = Terminal([COMMAND, *(arguments or ("--seed", SEED))], **options)
        terminal.wait(ready)
        return terminal

    return run
