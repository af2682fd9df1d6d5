"""Stepping through a game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from tui2048.core.timeline import Timeline
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.play.words import local_time
from tui2048.render.board import BoardPicture
from tui2048.render.captions import Caption
from tui2048.render.track import TrackPicture
from tui2048.ui.appearance import Appearance
from tui2048.ui.screens.base import Sheet
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec, KeyButton
from tui2048.ui.widgets.game import BoardView
from tui2048.ui.widgets.painted import Painted
from tui2048.ui.widgets.track import Track

_SECONDS_A_MOVE = 0.2


class ReplayScreen(Sheet[Game]):
    """Its result is a game that goes on from one of the positions."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "previous"),
        ("right", "next"),
        ("down", "step(-10)"),
        ("up", "step(10)"),
        ("pageup", "step(-100)"),
        ("pagedown", "step(100)"),
        ("home", "first"),
        ("end", "last"),
        ("space,p", "play"),
        ("enter", "branch"),
    ]

    def __init__(
        self, timeline: Timeline, session: Session, appearance: Appearance, title: str = "Replay"
    ) -> None:
        started = timeline.state.started
        super().__init__(f"{title}: {started.variant.name}, {local_time(started.time)}")
        self._timeline, self._session, self._line = timeline, session, timeline.line()
        self._at, self._last = 0, len(self._line) - 1
        self._next_move = Delay(self)
        self.caption = Painted[Caption](appearance, "caption")
        self.board, self.track = BoardView(appearance), Track(appearance)

    def compose(self) -> ComposeResult:
        self._show(0)
        yield from (self.heading, self.caption, self.board, self.track)
        yield ButtonRow(
            ButtonSpec("first", "Start"),
            ButtonSpec("previous", "Previous", "←"),
            ButtonSpec("play", "Play", "space"),
            ButtonSpec("next", "Next", "→"),
            ButtonSpec("last", "End"),
            id="transport",
        )
        yield ButtonRow(
            ButtonSpec("branch", "Play from here", "enter"), ButtonSpec("back", "Back", "esc")
        )

    def action_step(self, steps: int) -> None:
        self._go_to(self._at + steps)

    def action_previous(self) -> None:
        self.action_step(-1)

    def action_next(self) -> None:
        self.action_step(1)

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(self._last)

    def on_track_sought(self, message: Track.Sought) -> None:
        self._go_to(message.step)

    def action_play(self) -> None:
        if self._next_move.pending:
            self._go_to(self._at)
        else:
            self._go_to(0 if self._at == self._last else self._at + 1, playing=True)

    def action_branch(self) -> None:
        position = self._timeline.position(self._line[self._at])
        with self._session.notices.of_problems():
            self.dismiss(self._session.shelf.branch(self._timeline.state, position))

    def _go_to(self, step: int, *, playing: bool = False) -> None:
        self._next_move.cancel()
        if playing and step < self._last:
            self._next_move.start(_SECONDS_A_MOVE, lambda: self._go_to(step + 1, playing=True))
        self.query_one("#play", KeyButton).label = "Pause" if self._next_move.pending else "Play"
        self._show(max(0, min(step, self._last)))

    def _show(self, step: int) -> None:
        timeline, number = self._timeline, self._line[step]
        position = timeline.position(number)
        self.board.show(BoardPicture(position.board))
        if step == self._at + 1:
            self.board.slide(timeline.motion(number))
        self._at = step
        self.track.show(TrackPicture(step, self._last))
        played, total = (
            f": {timeline.direction(number)}" if step else "",
            timeline.state.position.moves,
        )
        long = f"Move {position.moves:,} of {total:,}{played}. Score {position.score:,}."
        self.caption.show(
            Caption((long, f"{position.moves}/{total}{played}. Score {position.score}."))
        )
