"""Trying moves in any position, with the advice in view."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.geometry import Offset

from tui2048.core.board import Board, Cell, Direction, Motion, Tile
from tui2048.core.text import Problem
from tui2048.play.actions import Question
from tui2048.play.analysis import Analysis, sentence
from tui2048.play.cursor import Cursor
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.render.board import BoardPicture
from tui2048.render.captions import Caption
from tui2048.render.dpad import Cross, DPadPicture
from tui2048.render.geometry import Size
from tui2048.render.tray import TrayPicture
from tui2048.ui.appearance import Appearance
from tui2048.ui.coach import Coach
from tui2048.ui.input import swipe
from tui2048.ui.screens.analysis_words import Phase, advice_caption, prompt
from tui2048.ui.screens.pickers import variant_picker
from tui2048.ui.screens.position_box import PositionBox
from tui2048.ui.screens.steered import SteeredSheet
from tui2048.ui.screens.table_offer import confirm, offer_table
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec, KeyButton
from tui2048.ui.widgets.painted import Painted

_VALUES = (0, *(1 << power for power in range(1, 20)))
_WIDE = 70
_TALL_IF_WIDE, _TALL_IF_NARROW = 22, 32


class AnalysisScreen(SteeredSheet[Game]):
    """It has no result, as nothing that is done on it is kept."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *((digit, f"digit('{digit}')") for digit in "0123456789"),
        ("backspace,delete,full_stop", "empty"),
        ("space,comma,slash", "onward"),
        ("enter", "enter"),
        ("u", "undo"),
        ("e", "edit"),
        ("r", "auto"),
        ("c", "copy"),
        ("x", "clear"),
        ("v", "size"),
        ("t", "type"),
        ("b", "build"),
    ]

    def __init__(self, analysis: Analysis, session: Session, appearance: Appearance) -> None:
        super().__init__("", appearance)
        self._analysis, self._session, self._cursor = analysis, session, Cursor()
        self._coach = Coach(self, session, analysis.seat, lambda _: self._show(), self._show)
        self._editing, self._by_chance = not analysis.board.top_tile, False
        self._new_value, self._said = 2, ""
        self._pressed: Offset | None = None
        self.advice, self.prompt = (Painted[Caption](appearance, id) for id in ("advice", "prompt"))
        self.tray, self.pad = Painted[TrayPicture](appearance, "tray"), Container(id="pad")

    def compose(self) -> ComposeResult:
        yield self.heading
        with Container(id="body"):
            yield self.board
            with Container(id="side"):
                yield from (self.advice, self.prompt)
                with self.pad:
                    yield from (self.dpad, self.tray)
        undo, back = ButtonSpec("undo", "Undo", "u"), ButtonSpec("back", "Back", "esc")
        moving = ButtonSpec("edit", "Set up", "e"), ButtonSpec("auto", "Auto", "r")
        yield ButtonRow(undo, *moving, ButtonSpec("copy", "Copy", "c"), back, id="moving")
        editing = ButtonSpec("clear", "Clear", "x"), ButtonSpec("size", "Size", "v")
        text, done = ButtonSpec("type", "Type", "t"), ButtonSpec("enter", "OK", "enter")
        yield ButtonRow(undo, *editing, text, done, back, id="editing")

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    @property
    def _phase(self) -> Phase:
        if self._editing:
            return Phase.EDITING
        return Phase.PLACING if self._analysis.slide else Phase.MOVING

    @contextmanager
    def _change(self) -> Iterator[None]:
        """Show what has been done, or else why it was refused."""
        self._said, before, slid = "", self._analysis.board, self._analysis.slide
        try:
            yield
        except Problem as problem:
            self._said = sentence(problem)
        board, cursor = self._analysis.board, self._cursor
        if self._analysis.slide not in (None, slid):
            self._editing, self._new_value = False, 2
            cursor.go(cursor.cell if not board[cursor.cell] else board.empty_cells[0], board)
        elif (board.rows, board.cols) != (before.rows, before.cols):
            cursor.go(cursor.cell, board)
        self._editing |= not board.top_tile
        self._show()

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = event.screen_offset
        if self.tray.region.contains_point(event.screen_offset) and self.tray.picture is not None:
            at = event.screen_offset - self.tray.region.offset
            self._choose(self.tray.picture.key_at(*at, Size(*self.tray.size)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or self.board.picture is None:
            return
        at = pressed - self.board.region.offset
        cell = self.board.picture.cell_at(*at, Size(*self.board.size))
        if cell is not None and not swipe(pressed, event.screen_offset):
            self._click(cell)

    def _click(self, cell: Cell) -> None:
        analysis = self._analysis
        with self._change():
            self._cursor.go(cell, analysis.board)
            if self._phase is Phase.PLACING:
                analysis.place(Tile(*cell, self._new_value))
            elif self._phase is Phase.MOVING and (analysis.last_tile or ())[:2] == cell:
                analysis.swap_last_tile()

    def _choose(self, key: int | str | None) -> None:
        if isinstance(key, str):
            self.action_onward()
        elif key is not None:
            with self._change():
                if self._editing:
                    self._cursor.typed = ""
                    self._analysis.put(self._cursor.cell, key)
                else:
                    self._new_value = key

    # Keys and buttons

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While no cell is pointed at, the digits that move tiles in the game do so here."""
        return action != "digit" or self._phase is not Phase.MOVING

    def steer(self, direction: Direction) -> None:
        analysis, motion = self._analysis, None
        with self._change():
            if self._phase is not Phase.MOVING:
                self._cursor.step(direction, analysis.board)
            elif self._by_chance:
                motion = analysis.move_by_chance(direction)
            else:
                motion = Motion(analysis.move(direction), Tile(0, 0, 0))
        if motion is not None:
            self.board.slide(motion)
        elif self._said:
            self.board.block(direction)

    def action_digit(self, digit: str) -> None:
        with self._change():
            if not self._editing:
                self._analysis.place(Tile(*self._cursor.cell, int(digit)))
            elif (value := self._cursor.spell(digit)) is None:
                raise Problem(f"no tile begins with {digit}")
            else:
                self._analysis.put(self._cursor.cell, value)

    def action_empty(self) -> None:
        if self._editing:
            self._choose(0)
        else:
            self.action_undo()

    def action_onward(self) -> None:
        with self._change():
            if self._editing:
                self._cursor.onward(self._analysis.board)
            elif self._analysis.slide:
                self._analysis.place()

    def action_enter(self) -> None:
        if self._editing:
            self.action_edit()
        else:
            self._click(tile[:2] if (tile := self._analysis.last_tile) else self._cursor.cell)

    def action_undo(self) -> None:
        with self._change():
            self._cursor.typed = ""
            self._analysis.undo()

    def action_edit(self) -> None:
        with self._change():
            if not self._analysis.board.top_tile:
                raise Problem("put a tile on the board first")
            self._analysis.set_up(self._analysis.board)  # It ends a wait for a tile.
            self._editing, self._cursor.typed = not self._editing, ""
            self._try_engine_again()

    def action_auto(self) -> None:
        with self._change():
            self._by_chance = not self._by_chance
            self.query_one("#auto", KeyButton).label = "Hand" if self._by_chance else "Auto"
            self._said = f"{'Chance places' if self._by_chance else 'You place'} each new tile."
            if self._by_chance and self._analysis.slide:
                self._analysis.place()

    def action_copy(self) -> None:
        with self._change():
            self.app.copy_to_clipboard(str(self._analysis.board))
            self._said = "Copied, if the terminal allows it."

    def action_clear(self) -> None:
        with self._change():
            self._analysis.clear()
            self._cursor.go((0, 0), self._analysis.board)

    def action_size(self) -> None:
        def picked(name: str | None) -> None:
            if name is not None:
                with self._change():
                    self._analysis.resize(self._analysis.seat.catalog.variants[name])

        self.app.push_screen(variant_picker(self._analysis.seat), picked)

    def action_build(self) -> None:
        outcome = self._session.builds.ask(self._analysis.seat.variant)
        if isinstance(outcome, Question):
            confirm(self, self._session, outcome, lambda _: self._show())
        else:
            self._said = outcome.said
            self._show()

    def action_type(self) -> None:
        def typed(board: Board | None) -> None:
            if board is not None:
                self.take_paste(str(board))

        self.app.push_screen(PositionBox(self._analysis.read), typed)

    def take_paste(self, text: str) -> None:
        with self._change():
            self._analysis.set_up(self._analysis.read(text))
            self._editing = False
            self._try_engine_again()

    def _try_engine_again(self) -> None:
        """One that failed on the last position may do better on one that is set up anew."""
        if self._analysis.can_advise:
            self._coach.ask_for_hint()

    # Drawing

    def _show(self) -> None:
        analysis, phase = self._analysis, self._phase
        self._coach.follow_build()
        if analysis.can_advise:
            self._coach.keep_up(always=True)
            if phase is Phase.MOVING and self.app.screen is self:
                offer_table(self, self._session, analysis.seat.variant, self._show)
        hint = self._coach.advice if analysis.can_advise else None
        picture = BoardPicture(analysis.board, cursor=self._cursor.cell)
        if phase is Phase.MOVING:
            tile = None if self._by_chance else analysis.last_tile
            picture = BoardPicture(
                analysis.board,
                "over" if analysis.ending else None,
                hint.move if hint else None,
                cursor=tile[:2] if tile else None,
            )
        self.board.show(picture)
        advice, asks = (
            advice_caption(analysis, self._coach),
            prompt(analysis, phase, self._new_value),
        )
        said = Caption((self._said,), strong=True)
        if self._said and said.lines(Size(*self.prompt.size)):
            asks = said
        elif self._said:
            advice = said  # Only there is room for it, until the next key.
        self.advice.show(advice)
        self.prompt.show(asks)
        self._show_controls(phase, hint.ranking if hint else ())
        heading = f"Analysis: {analysis.seat.variant.name}. {analysis.tally}"
        if builder := self._session.builds.running:
            heading = f"Building {builder.share:.0%} (b stops). {analysis.tally}"
        if self.heading.content != heading:
            self.heading.update(heading, layout=False)

    def _show_controls(self, phase: Phase, ranking: tuple[Direction, ...]) -> None:
        width, height = self.app.size
        tall = height >= (_TALL_IF_WIDE if width >= _WIDE else _TALL_IF_NARROW)
        cross = Cross(9, 3, 3) if tall else Cross(7, 1, 1)
        self.dpad.show(DPadPicture(cross, ranking))
        self.dpad.styles.width, self.dpad.styles.height = cross.size
        if self._editing:
            self.tray.show(TrayPicture(_VALUES, 5) if tall else TrayPicture(_VALUES[:18], 6))
        else:
            self.tray.show(TrayPicture((2, 4, "Chance"), 3, self._new_value))
        self.pad.styles.height = 12 if tall and self._editing else cross.size.height
        self.dpad.display, self.tray.display = phase is Phase.MOVING, phase is not Phase.MOVING
        for row in self.query(ButtonRow):
            row.display = (row.id == "editing") == self._editing
