"""One puzzle after another."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from tui2048.core.board import Direction, Motion
from tui2048.core.chance import new_tile
from tui2048.engines.puzzles import Puzzle
from tui2048.play.game import Game
from tui2048.play.practice import ALL, NONE_OF_YOURS, QUESTION, Practice
from tui2048.play.session import Session
from tui2048.render.board import BoardPicture
from tui2048.render.dpad import Cross, DPadPicture
from tui2048.ui.appearance import Appearance, css_colour
from tui2048.ui.screens.steered import SteeredSheet
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec, KeyButton

_SMALL_CROSS, _LARGE_CROSS = Cross(7, 1, 1), Cross(7, 3, 1)
_WIDE, _TALL = 64, 22


class PuzzlesScreen(SteeredSheet[Game]):
    """It never gives a game. Once a puzzle is answered, moves only show where they lead."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (_TALL, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,n", "next"), ("v", "level")]

    def __init__(self, session: Session, appearance: Appearance, selection: str = ALL) -> None:
        super().__init__("Puzzles", appearance)
        self._practice, self._appearance = Practice(session, selection), appearance
        self._puzzle: Puzzle | None = None
        self._answer: Direction | None = None
        self._waiting = False
        self.verdict, self.words = Static(id="verdict"), Static(id="words", markup=False)
        self.note = Static(id="note", markup=False)

    def compose(self) -> ComposeResult:
        yield self.heading
        with Container(id="puzzle"):
            yield self.board
            with Container(id="side"):
                yield from (self.verdict, self.words, self.note, Container(self.dpad, id="pad"))
        yield ButtonRow(
            ButtonSpec("next", "Skip", "enter"),
            ButtonSpec("level", "Level", "v"),
            ButtonSpec("back", "Back", "esc"),
        )

    def on_mount(self) -> None:
        self.action_next()

    def on_resize(self) -> None:
        self._show_pad()

    def action_level(self) -> None:
        if not self._waiting:
            self._practice.change_level()
            self.action_next()

    def action_next(self) -> None:
        if not self._waiting:
            self._waiting = True
            self._say("Finding a puzzle…")
            self.run_worker(self._ask())

    async def _ask(self) -> None:
        self._puzzle = puzzle = await off_thread(self._practice.next)
        self._answer, self._waiting = None, False
        self.set_class(puzzle is None, "-empty")
        if puzzle is None:
            self._say("", NONE_OF_YOURS)
        else:
            self.board.show(BoardPicture(puzzle.board))
            self._say(QUESTION, self._practice.describe(puzzle))
        self._show_standing()

    def steer(self, direction: Direction) -> None:
        if (puzzle := self._puzzle) is None or self._waiting:
            return
        if direction not in puzzle.board.legal_moves:
            self.board.block(direction)
        elif self._answer is None:
            self._judge(puzzle, direction)
        elif self.board.picture and self.board.picture.board != puzzle.board:
            self._show_answer(puzzle)
        else:
            self._try(puzzle, direction)

    def _judge(self, puzzle: Puzzle, direction: Direction) -> None:
        verdict, palette = self._practice.answer(puzzle, direction), self._appearance.look.palette
        self._answer = direction
        colour = palette.good if verdict.solved else palette.bad
        style = f"{css_colour(palette.on(colour))} on {css_colour(colour)}"
        self._say(Content.styled(f"  {verdict.title}  ", style), " ".join(verdict.sentences))
        self._show_answer(puzzle)
        self._show_standing()

    def _show_answer(self, puzzle: Puzzle) -> None:
        missed = None if self._answer is puzzle.best else self._answer
        self.board.show(BoardPicture(puzzle.board, hint=puzzle.best, blocked=missed))
        self.note.update("Try a move to see where it leads.")

    def _try(self, puzzle: Puzzle, direction: Direction) -> None:
        """The new tile is made up, so it gives away nothing of any game."""
        slide = puzzle.board.slide(direction)
        tile = new_tile(slide.board, puzzle.variant, puzzle.key, 0)
        self.board.show(BoardPicture(slide.board.place(tile)))
        self.board.slide(Motion(slide, tile))
        self.note.update(f"After {direction}. Any move goes back.")

    def _say(self, title: Content | str, words: str = "") -> None:
        self.verdict.update(title)
        self.words.update(words)
        self.note.update("")

    def _show_standing(self) -> None:
        practice, answered = self._practice, self._answer is not None
        name = "Puzzles" if practice.selection == ALL else practice.selection.capitalize()
        self.heading.update(f"{name}: {practice.standing}" if self._puzzle else name)
        self.query_one("#next", KeyButton).label = "Next" if answered else "Skip"
        self.set_class(answered, "-answered")
        self._show_pad()

    def _show_pad(self) -> None:
        roomy = self.size.width >= _WIDE and self.size.height >= _TALL
        cross = _LARGE_CROSS if roomy else _SMALL_CROSS
        best = self._puzzle.best if self._puzzle and self._answer else None
        self.dpad.styles.width, self.dpad.styles.height = cross.size
        self.dpad.show(DPadPicture(cross, pressed=best))
