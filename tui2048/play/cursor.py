"""Pointing at a cell of the analysis board, and typing its tile."""

from tui2048.core.board import Board, Cell, Direction

_STEPS = {
    Direction.UP: (-1, 0),
    Direction.LEFT: (0, -1),
    Direction.DOWN: (1, 0),
    Direction.RIGHT: (0, 1),
}
_TILES = [str(1 << power) for power in range(1, 31)]
"""Those that can be typed digit by digit."""


class Cursor:
    def __init__(self) -> None:
        self.cell: Cell = (0, 0)
        self.typed = ""
        """The digits so far of this cell's tile."""

    def go(self, cell: Cell, board: Board) -> None:
        """It stops at the edges."""
        row, col = cell
        self.cell = max(0, min(row, board.rows - 1)), max(0, min(col, board.cols - 1))
        self.typed = ""

    def step(self, direction: Direction, board: Board) -> None:
        (row, col), (down, across) = self.cell, _STEPS[direction]
        self.go((row + down, col + across), board)

    def onward(self, board: Board) -> None:
        """To the next cell in reading order, and from the last to the first."""
        row, col = self.cell
        self.go(divmod((row * board.cols + col + 1) % len(board.cells), board.cols), board)

    def spell(self, digit: str) -> int | None:
        """The least tile that begins as typed: 1 gives 16, and 12 gives 128. None if none does."""
        for typed in (self.typed + digit, digit):
            if tile := next((tile for tile in ("0", *_TILES) if tile.startswith(typed)), None):
                self.typed = typed
                return int(tile)
        return None
