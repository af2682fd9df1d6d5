"""An engine's verdict on every move of a game."""

import asyncio
from collections.abc import Mapping
from typing import ClassVar

from textual.geometry import Region, Size

from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.engines.review import Grade, Review, Reviewer
from tui2048.render.grid import fit_grid, smallest_grid
from tui2048.ui.screens.base import SMALLEST, Places, Sheet
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.board import BoardView
from tui2048.ui.widgets.buttons import Button
from tui2048.ui.widgets.text import ListView, StatusLine
from tui2048.ui.widgets.track import LossGraph, Track

_LIST_WIDTH = 38


class ReviewScreen(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {"left": "previous", "right": "next", "enter": "retry"}

    def __init__(self, timeline: Timeline) -> None:
        variant = timeline.state.started.variant
        if len(timeline.line()) < 2:
            raise Problem("This game has no moves to review yet.")
        engine = self.host.session.hints.engine(variant)
        super().__init__(f"Review by {engine.name}")
        self._timeline = timeline
        self._reviewer = Reviewer(self.session.catalog, engine, variant)
        self._review: Review | None = None
        self.summary, self.caption = StatusLine(), StatusLine()
        self.progress, self.graph = Track(), LossGraph(on_seek=self._select)
        self.board = BoardView()
        self.scroller = self.worst = ListView(self._spell, self._follow_list, self._follow_list)
        self.parts += [
            self.summary,
            self.caption,
            self.progress,
            self.graph,
            self.board,
            self.worst,
        ]
        self.summary.show("Starting the engine…")
        self.buttons.show([Button("back", "Cancel", "esc")])

    def on_mount(self) -> None:
        self.run_worker(self._run())

    def closed(self) -> None:
        self._reviewer.close()
        self.workers.cancel_node(self)

    def on_unmount(self) -> None:
        self._reviewer.close()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._show_progress, done, total)

        try:
            review = await off_thread(lambda: self._reviewer.run(self._timeline, progress))
        except Problem as problem:
            self.summary.show("The review failed.")
            self.session.notices.add(str(problem), again=True)
            self.host.show_notices()
        else:
            self._show(review)
        finally:
            self._reviewer.close()

    def _show_progress(self, done: int, total: int) -> None:
        if self._review is None:
            self.summary.show(f"Grading the moves: {done * 100 // max(1, total)}%")
            self.progress.show(done, total)

    def _show(self, review: Review) -> None:
        self._review = review
        self.heading = f"Accuracy {review.accuracy:.1f}%, by {review.engine}"
        counts = [f"{grade} {review.counts.get(grade, 0):,}" for grade in Grade]
        self.summary.show(" · ".join(counts), ", ".join(counts[2:]), " ".join(counts[3:]))
        self.graph.plot([move.loss for move in review.moves])
        self.worst.show(review.worst)
        self.buttons.show(
            [
                Button("previous", "Prev", "left", quiet=True),
                Button("next", "Next", "right", quiet=True),
                Button("retry", "Retry here", "enter"),
                Button("back", "Back", "esc"),
            ]
        )
        self._select(review.worst[0].index if review.worst else 0)
        self.fit()

    def _select(self, index: int) -> None:
        if self._review is None:
            return
        moves = self._review.moves
        move = moves[max(0, min(index, len(moves) - 1))]
        self.graph.show(move.index, len(moves) - 1)
        self.board.show(move.position.board)
        verdict = f"{move.played}: {move.grade}."
        if move.grade is not Grade.BEST:
            verdict += f" Better: {move.best}."
        number = move.position.moves + 1
        self.caption.show(f"Move {number:,}, {verdict}", f"{number} {verdict}")

    def _follow_list(self) -> None:
        if self._review is not None:
            self._select(self._review.worst[self.worst.index].index)

    def _spell(self, index: int, width: int) -> str:
        assert self._review is not None
        move = self._review.worst[index]
        return f"{move.position.moves + 1:>5} {move.grade:<10} {move.best}, not {move.played}"

    def body_places(self, body: Region) -> Places | Size:
        row = Region(body.x, body.y, body.width, 1)
        if self._review is None:
            middle = row.translate((0, body.height // 2 - 1))
            return {self.summary: middle, self.progress: middle.translate((0, 2))}
        graph = Region(body.x, body.y + 1, body.width, max(2, body.height // 5))
        caption = row.translate((0, 1 + graph.height))
        rest = Region(body.x, caption.bottom, body.width, body.bottom - caption.bottom)
        variant = self._timeline.state.started.variant
        beside, right = rest.split_vertical(max(0, rest.width - _LIST_WIDTH))
        list_rows = max(2, rest.height // 3) if self._review.worst else 0
        above, below = rest.split_horizontal(rest.height - list_rows)
        space, worst = Region(0, above.y, self.area.width, above.height), below
        if (
            self._review.worst
            and beside.width >= 30
            and fit_grid(variant.rows, variant.cols, beside.size)
        ):
            space, worst = beside, right.shrink((1, 0, 0, 1))
        grid = fit_grid(variant.rows, variant.cols, space.size)
        if grid is None:
            least = smallest_grid(variant.rows, variant.cols).size
            return Size(max(least.width, SMALLEST.width), 2 * least.height + 12)
        self.board.use_grid(grid)
        board = Region(space.x + (space.width - grid.size.width) // 2, space.y, *grid.size)
        places = {self.summary: row, self.graph: graph, self.caption: caption}
        return {**places, self.board: board, self.worst: worst}

    def perform(self, action: str) -> None:
        if action in ("previous", "next"):
            self._select(self.graph.at + (1 if action == "next" else -1))
        elif action == "retry" and self._review is not None:
            position = self._review.moves[self.graph.at].position
            self.host.show_game(self.session.shelf.branch(self._timeline.state, position))
        else:
            super().perform(action)
