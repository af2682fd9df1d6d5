"""2048 for the terminal. These are the names that plugins and other programs may rely on."""

from tui2048.core.board import Board, Direction, Slide, Tile, TilePath
from tui2048.core.events import Continued, Hint, Hinted, Jump, Jumped, KeepPlaying, Move, Moved
from tui2048.core.variant import Variant
from tui2048.plugin.api import Action, Budget, Chances, Exact, HintEngine, Observer, Panel, Table
from tui2048.plugin.context import Context
from tui2048.plugin.hooks import hookimpl
from tui2048.plugin.view import Began, Event, GameView
from tui2048.theme.model import THEMES_FOLDER, Theme

__version__ = "0.1.0"

__all__ = [
    "THEMES_FOLDER",
    "Action",
    "Began",
    "Board",
    "Budget",
    "Chances",
    "Context",
    "Continued",
    "Direction",
    "Event",
    "Exact",
    "GameView",
    "Hint",
    "HintEngine",
    "Hinted",
    "Jump",
    "Jumped",
    "KeepPlaying",
    "Move",
    "Moved",
    "Observer",
    "Panel",
    "Slide",
    "Table",
    "Theme",
    "Tile",
    "TilePath",
    "Variant",
    "hookimpl",
]
