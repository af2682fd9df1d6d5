"""What each key and click does to the analysis board, in each of its phases."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from tui2048.core.board import Cell, Direction, Motion, Tile
from tui2048.core.text import Problem
from tui2048.play.analysis import Analysis, sentence
from tui2048.play.cursor import Cursor


class Phase(Enum):
    EDITING = auto()
    MOVING = auto()
    PLACING = auto()


class Editor:
    """Its methods raise Problem, and are for calling inside `change`."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.cursor = analysis, Cursor()
        self.editing, self.by_chance = not analysis.board.top_tile, False
        self.new_value, self.said = 2, ""

    @property
    def phase(self) -> Phase:
        if self.editing:
            return Phase.EDITING
        return Phase.PLACING if self.analysis.slide else Phase.MOVING

    @contextmanager
    def change(self) -> Iterator[None]:
        """Bring the phase and the cursor into line with what is done, or say why it is refused."""
        self.said, before, slid = "", self.analysis.board, self.analysis.slide
        try:
            yield
        except Problem as problem:
            self.said = sentence(problem)
        board, cursor = self.analysis.board, self.cursor
        if self.analysis.slide not in (None, slid):
            self.editing, self.new_value = False, 2
            cursor.go(cursor.cell if not board[cursor.cell] else board.empty_cells[0], board)
        elif (board.rows, board.cols) != (before.rows, before.cols):
            cursor.go(cursor.cell, board)
        self.editing |= not board.top_tile

    def click(self, cell: Cell) -> None:
        analysis = self.analysis
        self.cursor.go(cell, analysis.board)
        if self.phase is Phase.PLACING:
            analysis.place(Tile(*cell, self.new_value))
        elif self.phase is Phase.MOVING and (analysis.last_tile or ())[:2] == cell:
            analysis.swap_last_tile()

    def choose(self, value: int) -> None:
        if self.editing:
            self.cursor.typed = ""
            self.analysis.put(self.cursor.cell, value)
        else:
            self.new_value = value

    def steer(self, direction: Direction) -> Motion | None:
        """None if it was the cursor that moved."""
        if self.phase is not Phase.MOVING:
            self.cursor.step(direction, self.analysis.board)
            return None
        if self.by_chance:
            return self.analysis.move_by_chance(direction)
        return Motion(self.analysis.move(direction), Tile(0, 0, 0))

    def type_digit(self, digit: str) -> None:
        if not self.editing:
            self.analysis.place(Tile(*self.cursor.cell, int(digit)))
        elif (value := self.cursor.spell(digit)) is None:
            raise Problem(f"no tile begins with {digit}")
        else:
            self.analysis.put(self.cursor.cell, value)

    def onward(self) -> None:
        if self.editing:
            self.cursor.onward(self.analysis.board)
        elif self.analysis.slide:
            self.analysis.place()

    def undo(self) -> None:
        self.cursor.typed = ""
        self.analysis.undo()

    def clear(self) -> None:
        self.analysis.clear()
        self.cursor.go((0, 0), self.analysis.board)

    def switch_editing(self) -> None:
        if not self.analysis.board.top_tile:
            raise Problem("put a tile on the board first")
        self.analysis.set_up(self.analysis.board)  # It ends a wait for a tile.
        self.editing, self.cursor.typed = not self.editing, ""

    def switch_chance(self) -> None:
        self.by_chance = not self.by_chance
        self.said = f"{'Chance places' if self.by_chance else 'You place'} each new tile."
        if self.by_chance and self.analysis.slide:
            self.analysis.place()

    def paste(self, text: str) -> None:
        self.analysis.set_up(self.analysis.read(text))
        self.editing = False
