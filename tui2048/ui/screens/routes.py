"""The actions that lead to another screen or game. Imported late, to keep the start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui2048.ui.screens import pickers
from tui2048.ui.screens.dialogs import Confirm
from tui2048.ui.screens.games import GamesScreen
from tui2048.ui.screens.help import help_dialog
from tui2048.ui.screens.replay import ReplayScreen
from tui2048.ui.screens.stats import StatsScreen

if TYPE_CHECKING:
    from tui2048.ui.app import GameApp


def go_to(app: GameApp, action: str) -> None:
    session, seat = app.session, app.page.seat
    match action:
        case "new":
            question = "Start a new game? This one is kept, and you can resume it from Games."
            app.open(Confirm("New Game", question, seat.start_again))
        case "menu":
            app.open(pickers.Menu(session, seat, app.page.perform))
        case "themes":
            app.open(pickers.ThemePicker(session))
        case "variants":
            app.open(pickers.variant_picker(session, seat))
        case "engines":
            app.open(pickers.engine_picker(session, seat))
        case "help":
            app.open(help_dialog(session, session.notices.told))
        case "games":
            app.open(GamesScreen())
        case "stats":
            app.open(StatsScreen())
        case "replay":
            app.open(ReplayScreen(seat.game.timeline))
        case "review":
            from tui2048.ui.screens.review import ReviewScreen

            app.open(ReviewScreen(seat.game.timeline))
