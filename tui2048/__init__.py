"""2048 for the terminal. These are the names that plugins and other programs may rely on."""

from tui2048.core.board import Board, Direction, Slide, Tile, TilePath
from tui2048.core.events import Hint, Jump, KeepPlaying, Move
from tui2048.core.variant import Variant
from tui2048.plugin.api import Action, Budget, GameView, HintEngine
from tui2048.plugin.hooks import hookimpl
from tui2048.theme.model import THEMES_FOLDER, Theme

__version__ = "0.1.0"

__all__ = [
    "THEMES_FOLDER",
    "Action",
    "Board",
    "Budget",
    "Direction",
    "GameView",
    "Hint",
    "HintEngine",
    "Jump",
    "KeepPlaying",
    "Move",
    "Slide",
    "Theme",
    "Tile",
    "TilePath",
    "Variant",
    "hookimpl",
]
