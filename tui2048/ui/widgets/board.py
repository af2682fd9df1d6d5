"""The board, and its tiles in motion."""

from collections.abc import Callable
from functools import lru_cache

from textual.geometry import Offset, Region

from tui2048.core.board import Board, Direction, Motion, Tile
from tui2048.render.canvas import Canvas, Span
from tui2048.render.grid import Grid
from tui2048.render.look import Look
from tui2048.render.numerals import draw_number
from tui2048.theme.palette import Depth
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.base import Painted

_FRAMES = ((0.35, 0.02), (0.7, 0.02), (0.92, 0.02), (1.0, 0.04))
"""How far the tiles have slid in each frame, and for how many seconds it shows. The last pops."""

_SWIPE_ROWS = 2
"""The shortest drag that is a swipe. Sideways it takes twice as many cells."""


class BoardView(Painted):
    def __init__(self, on_swipe: Callable[[Direction], None] | None = None) -> None:
        super().__init__()
        self._on_swipe = on_swipe
        self._board: Board | None = None
        self._grid: Grid | None = None
        self._motion: Motion | None = None
        self._frame = 0
        self._next_frame = Delay(self)

    def use_grid(self, grid: Grid) -> None:
        if grid != self._grid:
            self._grid = grid
            self.redraw()

    def show(self, board: Board, motion: Motion | None = None) -> None:
        """Show `board`, arriving by `motion`. One still under way is cut short."""
        if board != self._board:
            self._board = board
            self._motion = motion if self.host.animated else None
            self._show_frame(0)

    def _show_frame(self, frame: int) -> None:
        self._frame = frame
        if self._motion is None or frame == len(_FRAMES) or not self.host.animated:
            self._motion = None
            self._next_frame.cancel()
        else:
            self._next_frame.start(_FRAMES[frame][1], lambda: self._show_frame(frame + 1))
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        board, grid, motion = self._board, self._grid, self._motion
        if board is None or grid is None:
            return
        canvas.paste(0, 0, _empty_board(grid, canvas.look))
        if motion is None:
            _draw_tiles(canvas, grid, board)
        elif (progress := _FRAMES[self._frame][0]) < 1:
            for value, (row, col), (end_row, end_col), _ in motion.slide.paths:
                at = grid.corner(row + (end_row - row) * progress, col + (end_col - col) * progress)
                canvas.paste(*at, _sprite(value, grid, canvas.look))
        else:
            _draw_tiles(canvas, grid, motion.slide.board)
            for value, _, end, merged in motion.slide.paths:
                if merged:
                    _draw_resized(canvas, grid, Tile(*end, 2 * value), grow=True)
            _draw_resized(canvas, grid, motion.new_tile, grow=False)

    def mouse_released(self, start: Offset, end: Offset) -> None:
        across, down = (end.x - start.x) / 2, end.y - start.y
        if self._on_swipe is None or max(abs(across), abs(down)) < _SWIPE_ROWS:
            return
        if abs(across) > abs(down):
            self._on_swipe(Direction.RIGHT if across > 0 else Direction.LEFT)
        else:
            self._on_swipe(Direction.DOWN if down > 0 else Direction.UP)


def _draw_tiles(canvas: Canvas, grid: Grid, board: Board) -> None:
    for corner, value in zip(_corners(grid), board.cells, strict=False):
        if value:
            canvas.paste(*corner, _sprite(value, grid, canvas.look))


def _draw_resized(canvas: Canvas, grid: Grid, tile: Tile, *, grow: bool) -> None:
    """A merged tile swollen into the gaps around it, or a new one not yet at its full size."""
    area = Region(*grid.corner(tile.row, tile.col), *grid.tile)
    background, colour = canvas.palette.tile(tile.value)
    if not grow:
        across, down = grid.tile_width // 4, (area.height + 1) // 4
        canvas.fill(area.shrink((down, across, down, across)), background)
        return
    down = grid.gap.y
    canvas.fill(area.grow((down, 1, down, 1)), background, inset=bool(down))
    draw_number(canvas, area, tile.value, colour)


@lru_cache(maxsize=4)
def _corners(grid: Grid) -> list[Offset]:
    return [grid.corner(row, col) for row in range(grid.rows) for col in range(grid.cols)]


@lru_cache(maxsize=4)
def _empty_board(grid: Grid, look: Look) -> Canvas:
    canvas = Canvas(*grid.size, look, look.palette.page)
    canvas.fill(grid.size.region, look.palette.board, inset=grid.inset and grid.margin.y > 0)
    for corner in _corners(grid):
        canvas.paste(*corner, _sprite(0, grid, look))
    return canvas


@lru_cache(maxsize=128)
def _sprite(value: int, grid: Grid, look: Look) -> Canvas:
    palette, area = look.palette, grid.tile.region
    canvas = Canvas(*grid.tile, look, palette.board)
    if value:
        background, colour = palette.tile(value)
        canvas.fill(area, background, inset=grid.inset)
        draw_number(canvas, area, value, colour)
    else:
        canvas.fill(area, palette.empty, inset=grid.inset)
        # Mark it where it may look like the board, or runs into the cell below.
        if palette.depth in (Depth.NONE, Depth.BASIC) or not (grid.inset or grid.gap.y):
            canvas.centre(area, Span("·"))
    return canvas
