"""Playing a few moves unseen, for a server to do once before it forks a copy for each player.

What the first moves import, compile and cache is then shared, and not made again in every copy.
"""

import asyncio
import os
import pkgutil
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

from textual.pilot import Pilot

from tui2048.core.board import DIRECTIONS
from tui2048.core.rules import start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths
from tui2048.storage.settings import save_settings
from tui2048.ui import screens
from tui2048.ui.app import GameApp
from tui2048.ui.driver.events import key_event

_KEYS = (*DIRECTIONS, *DIRECTIONS, *DIRECTIONS, "m", "escape", "t", "escape")
_ALSO_USED = (
    "tui2048.ui.first_frame",
    "tui2048.terminal.terminal",
    "tui2048.engines.hints",
    "tui2048.engines.sentences",
)


def rehearse() -> None:
    """It leaves no thread running, and runs no plugin but the bundled ones."""
    others = pkgutil.iter_modules(screens.__path__, f"{screens.__name__}.")
    for name in (*_ALSO_USED, *(module.name for module in others)):
        import_module(name)
    os.environ["TERM"] = "xterm-256color"
    with tempfile.TemporaryDirectory() as home:
        paths = Paths.under(Path(home))
        apart = [source.name for source in find_sources(paths) if source.runs_apart]
        save_settings(paths.settings, disabled_plugins=apart)
        with closing(Session(paths)) as session:
            app = GameApp(session, Game(Timeline(start(CLASSIC, "rehearsal", 0))))
            asyncio.run(app.run_async(headless=True, size=(80, 24), auto_pilot=_play))
    del os.environ["TERM"]


async def _play(pilot: Pilot[object]) -> None:
    app = pilot.app
    for key in _KEYS:
        app.post_message(key_event(key))
        await pilot.pause(0)
    app.exit()
