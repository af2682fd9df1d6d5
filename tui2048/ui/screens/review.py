"""An engine's verdict on every move of a game."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, ProgressBar, Static
from textual.widgets.option_list import Option

from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.engines.commentary import comment, graph, headline, verdict
from tui2048.engines.review import Grade, GradedMove, Review, Reviewer
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.play.words import plural
from tui2048.render.captions import Caption
from tui2048.render.graph import Graph
from tui2048.ui.appearance import Appearance
from tui2048.ui.coach import BUILD_POLL_SECONDS
from tui2048.ui.screens.base import Sheet
from tui2048.ui.screens.table_offer import offer_table
from tui2048.ui.timing import Delay, off_thread
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec
from tui2048.ui.widgets.comparison import Comparison
from tui2048.ui.widgets.lists import ChoiceList
from tui2048.ui.widgets.painted import Painted
from tui2048.ui.widgets.track import Track


class _FaultList(ChoiceList):
    def on_click(self, event: events.Click) -> None:
        """A click only shows its move, even if the cursor was left there. It never retries."""
        event.prevent_default()
        if (index := event.style.meta.get("option")) is not None:
            self.highlighted = None
            self.highlighted = index


class ReviewScreen(Sheet[Game]):
    """Its result is a game that goes on from before one of the moves."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "previous"),
        ("right", "next"),
        ("f", "flip"),
        ("enter", "retry"),
    ]

    def __init__(
        self, game_id: str, timeline: Timeline, session: Session, appearance: Appearance
    ) -> None:
        self._variant = variant = timeline.state.started.variant
        if timeline.state.number == 0:
            raise Problem("This game has no moves to review yet.")
        session.venue.check_review(timeline.state)
        super().__init__(f"Review by {session.hints.engine(variant).name}")
        self._game_id, self._timeline, self._session = game_id, timeline, session
        self._reviewer: Reviewer | None = None
        self._build_poll, self._waited = Delay(self), False
        self._moves: list[GradedMove] = []
        self._worst: list[GradedMove] = []
        self._at = 0
        self.summary, self.comment = (
            Painted[Caption](appearance, id) for id in ("summary", "comment")
        )
        self.progress = ProgressBar(total=1, show_percentage=False, show_eta=False)
        self.graph = Track(appearance)
        self.comparison = Comparison(appearance, variant)
        self.choices = _FaultList(pick_at_once=False)

    def compose(self) -> ComposeResult:
        self.summary.show(Caption(("Starting the engine…",)))
        yield from (self.heading, self.summary, self.progress)
        yield ButtonRow(
            ButtonSpec("skip", "Don't wait", "enter"), ButtonSpec("back", "Cancel", "esc")
        )

    def on_mount(self) -> None:
        if not offer_table(self, self._session, self._variant, self._await_table):
            self._await_table()

    def on_unmount(self) -> None:
        self._build_poll.cancel()
        if self._reviewer:
            self._reviewer.close()

    def _await_table(self) -> None:
        """A review is read once, so it is worth waiting for an engine that is being readied."""
        builds = self._session.builds
        builder, need = builds.running, builds.lacking(self._variant)
        if builder and need and builder.need.path == need.path:
            self._waited = True
            self.heading.update(f"Review by {need.engine.name}")
            self.summary.show(Caption((f"Building its table: {builder.share:.0%}",)))
            self.progress.update(total=1, progress=builder.share)
            self._build_poll.start(BUILD_POLL_SECONDS, self._await_table)
            return
        if self._waited and not need:
            self.app.clear_notifications()  # The news that it is ready would cover the heading.
        self.action_skip()

    def action_skip(self) -> None:
        """Review now, with the best engine that is ready."""
        if self._reviewer is None:
            self._build_poll.cancel()
            self.query_one("#skip").display = False
            with self._session.notices.of_problems():
                engine = self._session.hints.engine(self._variant)
                self.heading.update(f"Review by {engine.name}")
                self._reviewer = Reviewer(self._session.catalog, engine, self._variant)
                self.run_worker(self._review(self._reviewer))

    async def _review(self, reviewer: Reviewer) -> None:
        def progress(done: int, total: int) -> None:
            self.call_later(self._show_progress, done, total)

        game = self._session.paths, self._game_id, self._timeline
        try:
            review = await off_thread(lambda: reviewer.recall_or_run(*game, progress))
        except Problem as problem:
            self.summary.show(Caption(("The review failed.",)))
            self._session.notices.add(str(problem), again=True)
        else:
            self.call_later(self._show, review)

    def _show_progress(self, done: int, total: int) -> None:
        self.summary.show(Caption((f"Reviewing {plural(total, 'move')}: {done / total:.0%}",)))
        self.progress.update(total=total, progress=done)

    async def _show(self, review: Review) -> None:
        self._moves, self._worst = review.moves, review.worst
        self.heading.update(f"{headline(review)}, by {review.engine}")
        counts = review.counts
        tally = f"{plural(counts[Grade.BLUNDER], 'blunder')}, "
        tally += plural(counts[Grade.MISTAKE], "mistake")
        said = verdict(review)
        self.summary.show(
            Caption((f"{tally}. {said}", said) if review.confirmed else (said,), True)
        )
        title, picture = graph(review)
        self.graph.show(picture)
        self.choices.show(Option(Content(_describe(move))) for move in self._worst)
        self.choices.display = bool(self._worst)
        self._select(self._worst[0].index if self._worst else 0)
        buttons = ButtonRow(
            ButtonSpec("previous", "Previous"),
            ButtonSpec("next", "Next"),
            ButtonSpec("flip", "Flip", "f"),
            ButtonSpec("retry", "Retry here", "enter"),
            ButtonSpec("back", "Back", "esc"),
        )
        async with self.batch():
            await self.remove_children("ProgressBar, ButtonRow")
            await self.mount(
                Static(title, id="title", markup=False),
                Horizontal(self.graph, self.choices, id="overview"),
                self.comment,
                self.comparison,
                buttons,
            )
        self.choices.focus()

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._select(self._worst[message.option_index].index)

    def on_track_sought(self, message: Track.Sought) -> None:
        self._select(message.step)

    def action_previous(self) -> None:
        self._select(self._at - 1)

    def action_next(self) -> None:
        self._select(self._at + 1)

    def action_flip(self) -> None:
        if self._moves:
            self.comparison.flip()

    def on_option_list_option_selected(self) -> None:
        self.action_retry()

    def action_retry(self) -> None:
        self.action_skip()  # It has the same key.
        if self._moves:
            position = self._moves[self._at].position
            with self._session.notices.of_problems():
                self.dismiss(self._session.shelf.branch(self._timeline.state, position))

    def _select(self, index: int) -> None:
        if not isinstance(self.graph.picture, Graph):
            return
        self._at = max(0, min(index, len(self._moves) - 1))
        move = self._moves[self._at]
        self.graph.show(self.graph.picture._replace(at=self._at))
        self.comparison.show(move)
        said = comment(move, self._variant)
        # The boards name the better move too, so its reason is what gives way.
        self.comment.show(Caption((said, said.partition(". ")[0] + "."), True))


def _describe(move: GradedMove) -> str:
    return f"{move.number:>5,} {move.grade:<10} {move.best}, not {move.played}"
