"""A position beside what the move that was played and the best one make of it."""

from textual.containers import Horizontal, Vertical

from tui2048.core.board import Direction
from tui2048.core.variant import Variant
from tui2048.engines.commentary import prospect
from tui2048.engines.grades import FAULTS, GradedMove
from tui2048.render.board import BoardPicture
from tui2048.render.captions import Caption
from tui2048.render.grid import least_space
from tui2048.ui.appearance import Appearance
from tui2048.ui.widgets.game import BoardView
from tui2048.ui.widgets.painted import Painted

_OTHER_ROWS = 10
"""What the rest of the screen keeps, however large the board."""


class Pane(Vertical):
    """A board, with a title above it and a note below."""

    def __init__(self, appearance: Appearance) -> None:
        self.title, self.note = Painted[Caption](appearance), Painted[Caption](appearance)
        self.board = BoardView(appearance)
        super().__init__(self.title, self.board, self.note)

    def show(self, title: str, picture: BoardPicture, note: str = "") -> None:
        self.title.show(Caption((title,), True))
        self.board.show(picture)
        self.note.show(Caption((note, note.removesuffix(" moves").replace(" points", ""))))

    def show_after(self, title: str, move: GradedMove, direction: Direction) -> None:
        after = BoardPicture(move.position.board.slide(direction).board)
        self.show(f"{title} {direction}", after, prospect(move, direction))


class Comparison(Horizontal):
    """Where its three boards do not fit side by side, `flip` goes through them."""

    def __init__(self, appearance: Appearance, variant: Variant) -> None:
        self._before, self._played, self._best = (Pane(appearance) for _ in range(3))
        super().__init__(self._before, self._played, self._best)
        self._least = least_space(variant.rows, variant.cols)
        self._page = 0

    def show(self, move: GradedMove) -> None:
        faulty = move.played if move.grade in FAULTS else None
        picture = BoardPicture(move.position.board, hint=move.best, blocked=faulty)
        self._before.show(f"Before move {move.number:,}", picture)
        self._played.show_after("Played:", move, move.played)
        self._best.show_after("Better:" if faulty else "Engine:", move, move.best)

    def flip(self) -> None:
        self._page += 1
        self._arrange()

    def on_resize(self) -> None:
        self.styles.min_height = max(
            0, min(self._least.height + 2, self.screen.size.height - _OTHER_ROWS)
        )
        self._arrange()

    def _arrange(self) -> None:
        panes = self._before, self._played, self._best
        fitting = self.size.width // (self._least.width + 1)
        pages: list[tuple[Pane, ...]] = [(pane,) for pane in panes]
        if fitting > 1:
            pages = [panes] if fitting > 2 else [panes[1:], panes[:1]]
        page = pages[self._page % len(pages)]
        for pane in panes:
            pane.display = pane in page
            # In whole columns, so that the boards come out alike and a column apart.
            pane.styles.width = max(0, self.size.width // len(page) - 1)
        self.screen.set_class(len(pages) > 1, "-paged")
