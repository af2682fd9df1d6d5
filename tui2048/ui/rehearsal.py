"""Playing a few moves unseen, for a server to do once before it forks a copy for each player.

What the first moves import, compile and cache is then shared, and not made again in every copy.
"""

import asyncio
import os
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
from tui2048.ui.app import GameApp
from tui2048.ui.driver.events import key_event
from tui2048.ui.driver.styles import share_parsed_styles

_KEYS = (*DIRECTIONS, *DIRECTIONS, *DIRECTIONS, "m", "escape", "t", "escape")
_SECONDS_A_KEY = 0.03
"""Long enough for a frame of animation, and for a screen to open."""
_IMPORTED_LATE = (
    "engines.danger",
    "engines.hints",
    "engines.sentences",
    "terminal.terminal",
    "ui.first_frame",
    "ui.screens.analysis_start",
    "ui.screens.games",
    "ui.screens.leaderboard",
    "ui.screens.puzzles",
    "ui.screens.review",
    "ui.screens.stats",
)


def rehearse() -> None:
    """It leaves no thread running, and runs no plugin but the bundled ones."""
    for name in _IMPORTED_LATE:
        import_module(f"tui2048.{name}")
    share_parsed_styles()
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
        await asyncio.sleep(_SECONDS_A_KEY)
    app.exit()
