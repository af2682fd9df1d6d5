"""Trying moves in any position, with the advice in view."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.geometry import Offset

from tui2048.core.board import Board, Cell, Direction
from tui2048.play.actions import Question
from tui2048.play.analysis import Analysis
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
from tui2048.ui.screens.analysis_editor import Editor, Phase
from tui2048.ui.screens.analysis_words import advice_caption, prompt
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
        self._analysis, self._session, self._editor = analysis, session, Editor(analysis)
        self._coach = Coach(self, session, analysis.seat, lambda _: self._show(), self._show)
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

    @contextmanager
    def _change(self) -> Iterator[Editor]:
        with self._editor.change():
            yield self._editor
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
        with self._change() as editor:
            editor.click(cell)

    def _choose(self, key: int | str | None) -> None:
        if isinstance(key, str):
            self.action_onward()
        elif key is not None:
            with self._change() as editor:
                editor.choose(key)

    # Keys and buttons

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While no cell is pointed at, the digits that move tiles in the game do so here."""
        return action != "digit" or self._editor.phase is not Phase.MOVING

    def steer(self, direction: Direction) -> None:
        motion = None
        with self._change() as editor:
            motion = editor.steer(direction)
        if motion is not None:
            self.board.slide(motion)
        elif self._editor.said:
            self.board.block(direction)

    def action_digit(self, digit: str) -> None:
        with self._change() as editor:
            editor.type_digit(digit)

    def action_empty(self) -> None:
        if self._editor.editing:
            self._choose(0)
        else:
            self.action_undo()

    def action_onward(self) -> None:
        with self._change() as editor:
            editor.onward()

    def action_enter(self) -> None:
        if self._editor.editing:
            self.action_edit()
        else:
            self._click(
                tile[:2] if (tile := self._analysis.last_tile) else self._editor.cursor.cell
            )

    def action_undo(self) -> None:
        with self._change() as editor:
            editor.undo()

    def action_edit(self) -> None:
        with self._change() as editor:
            editor.switch_editing()
            self._try_engine_again()

    def action_auto(self) -> None:
        with self._change() as editor:
            editor.switch_chance()
            self.query_one("#auto", KeyButton).label = "Hand" if editor.by_chance else "Auto"

    def action_copy(self) -> None:
        with self._change():
            self.app.copy_to_clipboard(str(self._analysis.board))
            self._editor.said = "Copied, if the terminal allows it."

    def action_clear(self) -> None:
        with self._change() as editor:
            editor.clear()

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
            self._editor.said = outcome.said
            self._show()

    def action_type(self) -> None:
        def typed(board: Board | None) -> None:
            if board is not None:
                self.take_paste(str(board))

        self.app.push_screen(PositionBox(self._analysis.read), typed)

    def take_paste(self, text: str) -> None:
        with self._change() as editor:
            editor.paste(text)
            self._try_engine_again()

    def _try_engine_again(self) -> None:
        """One that failed on the last position may do better on one that is set up anew."""
        if self._analysis.can_advise:
            self._coach.ask_for_hint()

    # Drawing

    def _show(self) -> None:
        analysis, editor, phase = self._analysis, self._editor, self._editor.phase
        self._coach.follow_build()
        if analysis.can_advise:
            self._coach.keep_up(always=True)
            if phase is Phase.MOVING and self.app.screen is self:
                offer_table(self, self._session, analysis.seat.variant, self._show)
        hint = self._coach.advice if analysis.can_advise else None
        picture = BoardPicture(analysis.board, cursor=editor.cursor.cell)
        if phase is Phase.MOVING:
            tile = None if editor.by_chance else analysis.last_tile
            picture = BoardPicture(
                analysis.board,
                "over" if analysis.ending else None,
                hint.move if hint else None,
                cursor=tile[:2] if tile else None,
            )
        self.board.show(picture)
        advice, asks = (
            advice_caption(analysis, self._coach),
            prompt(analysis, phase, editor.new_value),
        )
        said = Caption((editor.said,), strong=True)
        if editor.said and said.lines(Size(*self.prompt.size)):
            asks = said
        elif editor.said:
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
        if self._editor.editing:
            self.tray.show(TrayPicture(_VALUES, 5) if tall else TrayPicture(_VALUES[:18], 6))
        else:
            self.tray.show(TrayPicture((2, 4, "Chance"), 3, self._editor.new_value))
        self.pad.styles.height = 12 if tall and self._editor.editing else cross.size.height
        self.dpad.display, self.tray.display = phase is Phase.MOVING, phase is not Phase.MOVING
        for row in self.query(ButtonRow):
            row.display = (row.id == "editing") == self._editor.editing
