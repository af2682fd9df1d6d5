"""Opening the analysis board from a game, where it must not be a free hint."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from tui2048.core.events import Hint
from tui2048.play.analysis import Analysis
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.ui.appearance import Appearance
from tui2048.ui.screens.analysis import AnalysisScreen
from tui2048.ui.screens.base import Dialog
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_COST = "Advice on this game's position makes the game assisted, as a hint does."


class WhereToStart(Dialog[bool]):
    """Its result is whether to start at the game's position."""

    AUTO_FOCUS = "#empty"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "app.focus_previous"),
        ("right", "app.focus_next"),
    ]

    def __init__(self) -> None:
        super().__init__("Analysis Board")

    def compose_panel(self) -> ComposeResult:
        yield Static(_COST, id="question")
        yield ButtonRow(
            ButtonSpec("game", "This game"),
            ButtonSpec("empty", "Empty board"),
            ButtonSpec("back", "Cancel"),
        )

    def action_game(self) -> None:
        self.dismiss(True)

    def action_empty(self) -> None:
        self.dismiss(False)


def open_analysis(
    origin: Screen[None],
    session: Session,
    seat: Seat,
    appearance: Appearance,
    closed: Callable[[object], None],
) -> None:
    """Advice on the game's own position is a hint in that game, and costs what one does."""

    def start(at_game: bool | None) -> None:
        if at_game is None:
            closed(None)
            return
        if at_game and not seat.state.over and (said := seat.play(Hint()).said):
            session.notices.add(said, again=True)
            at_game = False
        analysis = Analysis(session, seat.variant, seat.state.position.board if at_game else None)
        origin.app.push_screen(AnalysisScreen(analysis, session, appearance), closed)

    if seat.state.assisted or seat.state.over:
        start(at_game=True)
    else:
        origin.app.push_screen(WhereToStart(), start)
