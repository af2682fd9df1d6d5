"""An engine's verdict on every move of a game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import OptionList, ProgressBar
from textual.widgets.option_list import Option

from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.engines.review import Grade, GradedMove, Review, Reviewer
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.render.board import BoardPicture
from tui2048.render.captions import Caption
from tui2048.render.track import TrackPicture
from tui2048.ui.appearance import Appearance
from tui2048.ui.screens.base import Sheet
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.buttons import ButtonRow, Choice
from tui2048.ui.widgets.game import BoardView
from tui2048.ui.widgets.lists import ChoiceList
from tui2048.ui.widgets.painted import Painted
from tui2048.ui.widgets.track import Track


class ReviewScreen(Sheet[Game]):
    """Its result is a game that goes on from before one of the moves."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "previous"),
        ("right", "next"),
        ("enter", "retry"),
    ]

    def __init__(self, timeline: Timeline, session: Session, appearance: Appearance) -> None:
        variant = timeline.state.started.variant
        if timeline.state.number == 0:
            raise Problem("This game has no moves to review yet.")
        engine = session.hints.engine(variant)
        super().__init__(f"Review by {engine.name}")
        self._timeline, self._session = timeline, session
        self._reviewer = Reviewer(session.catalog, engine, variant)
        self._moves: list[GradedMove] = []
        self._worst: list[GradedMove] = []
        self._at = 0
        self.summary, self.caption = (
            Painted[Caption](appearance, id) for id in ("summary", "caption")
        )
        self.progress = ProgressBar(total=1, show_percentage=False, show_eta=False)
        self.graph, self.board = Track(appearance), BoardView(appearance)
        self.choices = ChoiceList(pick_at_once=False)

    def compose(self) -> ComposeResult:
        self.summary.show(Caption(("Starting the engine…",)))
        yield from (self.heading, self.summary, self.progress)
        yield ButtonRow(Choice("back", "Cancel", "esc"))

    def on_mount(self) -> None:
        self.run_worker(self._review())

    def on_unmount(self) -> None:
        self._reviewer.close()

    async def _review(self) -> None:
        def progress(done: int, total: int) -> None:
            self.call_later(self._show_progress, done, total)

        try:
            review = await off_thread(lambda: self._reviewer.run(self._timeline, progress))
        except Problem as problem:
            self.summary.show(Caption(("The review failed.",)))
            self._session.notices.add(str(problem), again=True)
        else:
            self.call_later(self._show, review)

    def _show_progress(self, done: int, total: int) -> None:
        self.summary.show(Caption((f"Grading the moves: {done:,} of {total:,}",)))
        self.progress.update(total=total, progress=done)

    async def _show(self, review: Review) -> None:
        self._moves, self._worst = review.moves, review.worst
        self.heading.update(f"Accuracy {review.accuracy:.1f}%, by {review.engine}")
        counts = [f"{grade} {count:,}" for grade, count in review.counts.items()]
        self.summary.show(
            Caption((" · ".join(counts), ", ".join(counts[2:]), " ".join(counts[3:])))
        )
        self.graph.show(
            TrackPicture(0, len(self._moves) - 1, tuple(move.loss for move in self._moves))
        )
        self.choices.show(Option(Content(_describe(move))) for move in self._worst)
        self.choices.display = bool(self._worst)
        self._select(self._worst[0].index if self._worst else 0)
        buttons = ButtonRow(
            Choice("previous", "Previous"),
            Choice("next", "Next"),
            Choice("retry", "Retry here", "enter"),
            Choice("back", "Back", "esc"),
        )
        async with self.batch():
            await self.remove_children("ProgressBar, ButtonRow")
            await self.mount(self.graph, self.caption, Container(self.board, self.choices), buttons)
        self.choices.focus()

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._select(self._worst[message.option_index].index)

    def on_track_sought(self, message: Track.Sought) -> None:
        self._select(message.step)

    def action_previous(self) -> None:
        self._select(self._at - 1)

    def action_next(self) -> None:
        self._select(self._at + 1)

    def on_option_list_option_selected(self) -> None:
        self.action_retry()

    def action_retry(self) -> None:
        if self._moves:
            position = self._moves[self._at].position
            with self._session.notices.of_problems():
                self.dismiss(self._session.shelf.branch(self._timeline.state, position))

    def _select(self, index: int) -> None:
        if self.graph.picture is None:
            return
        self._at = max(0, min(index, len(self._moves) - 1))
        move = self._moves[self._at]
        self.graph.show(self.graph.picture._replace(at=self._at))
        self.board.show(BoardPicture(move.position.board, hint=move.best))
        verdict = f"{move.played}: {move.grade}."
        if move.grade is Grade.DIFFERENT:
            verdict += f" The engine plays {move.best}."
        elif move.grade is not Grade.BEST:
            verdict += f" Better: {move.best}."
        number = move.position.moves + 1
        self.caption.show(Caption((f"Move {number:,}, {verdict}", f"{number} {verdict}"), True))


def _describe(move: GradedMove) -> str:
    return f"{move.position.moves + 1:>5} {move.grade:<10} {move.best}, not {move.played}"
