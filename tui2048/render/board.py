"""The board, its tiles in motion, and the signs on its frame."""

from functools import lru_cache
from typing import Literal, NamedTuple
from zlib import crc32

from tui2048.core.board import Board, Cell, Direction, Motion, Tile
from tui2048.render.canvas import Canvas
from tui2048.render.dpad import ARROWS
from tui2048.render.geometry import Area, Size
from tui2048.render.grid import Grid, fit_grid
from tui2048.render.labels import blank_cut_characters, draw_label
from tui2048.render.lettering import letter
from tui2048.render.look import Look
from tui2048.render.numerals import abbreviate
from tui2048.theme.colour import Colour
from tui2048.theme.palette import Depth

Ending = Literal["won", "over"]

_CONFETTI_CELLS = 14
"""One piece for so many cells of the board."""


class BoardPicture(NamedTuple):
    """It takes the best grid that fits its canvas, and is centred on that."""

    board: Board
    ending: Ending | None = None
    hint: Direction | None = None
    blocked: Direction | None = None
    motion: Motion | None = None
    progress: float = 0
    """How far the tiles of `motion` have slid. At 1, the merged ones pop."""
    confetti: float = 0
    """How far it has fallen: in view between 0 and 1."""
    cursor: Cell | None = None

    def cell_at(self, x: int, y: int, size: Size) -> Cell | None:
        """The cell nearest to a point of a canvas of that size, unless it is off the board."""
        grid = fit_grid(self.board.rows, self.board.cols, size)
        if grid is None:
            return None
        area = _centred(grid, size)
        return grid.nearest(x - area.x, y - area.y) if area.holds(x, y) else None

    def paint(self, canvas: Canvas) -> None:
        grid = fit_grid(self.board.rows, self.board.cols, canvas.area.size)
        if grid is None:
            canvas.centre(canvas.area, "No room for the board", canvas.palette.muted)
            return
        fills = grid.size == canvas.area.size
        board = canvas if fills else Canvas(grid.size, canvas.look, canvas.palette.page)
        board.rows = [row.copy() for row in _empty_board(grid, canvas.look).rows]
        self._draw_tiles(board, grid)
        self._draw_signs(board, grid)
        if canvas.palette.labels:
            blank_cut_characters(board)
        if not fills:
            canvas.paste(*_centred(grid, canvas.area.size)[:2], board)

    def _draw_tiles(self, canvas: Canvas, grid: Grid) -> None:
        if self.motion is None:
            _draw_board(canvas, grid, self.board)
            return
        slide, progress = self.motion.slide, self.progress
        if progress < 1:
            for value, (row, col), (end_row, end_col), _ in slide.paths:
                at = grid.tile_at(
                    row + (end_row - row) * progress, col + (end_col - col) * progress
                )
                canvas.paste(at.x, at.y // 2, _sprite(value, grid, canvas.look))
            return
        _draw_board(canvas, grid, slide.board)
        for value, _, end, merged in slide.paths:
            if merged:
                _draw_swollen(canvas, grid, Tile(*end, 2 * value))
        row, col, value = self.motion.new_tile
        small = grid.tile_at(row, col).grown(-(grid.tile.width // 4), -2 * (grid.tile.height // 6))
        if value:  # On the analysis board, the new tile may be yet to come.
            canvas.fill_halves(small, canvas.palette.tile(value)[0])

    def _draw_signs(self, canvas: Canvas, grid: Grid) -> None:
        palette = canvas.palette
        if self.ending is not None and canvas.look.has_colour:
            colour = palette.accent if self.ending == "won" else palette.bad
            for side in Direction:
                canvas.fill_halves(_edge(grid, side), colour)
        if self.hint is not None:
            if canvas.look.has_colour:
                canvas.fill_halves(_edge(grid, self.hint), palette.accent)
            _mark_edge(canvas, grid, self.hint, ARROWS[self.hint], palette.accent)
        if self.blocked is not None:
            _mark_edge(canvas, grid, self.blocked, "×", palette.bad)
        if self.cursor is not None and self.motion is None:
            _draw_cursor(canvas, grid, self.cursor)
        if self.confetti:
            _draw_confetti(canvas, self.confetti)


def _centred(grid: Grid, size: Size) -> Area:
    width, height = grid.size
    return Area((size.width - width) // 2, (size.height - height) // 2, width, height)


def _draw_board(canvas: Canvas, grid: Grid, board: Board) -> None:
    for (x, y), value in zip(_corners(grid), board.cells, strict=True):
        if value:
            canvas.paste(x, y, _sprite(value, grid, canvas.look))


def _draw_swollen(canvas: Canvas, grid: Grid, tile: Tile) -> None:
    area = grid.tile_at(tile.row, tile.col)
    canvas.fill_halves(area.grown(1, min(1, grid.gap.height)), canvas.palette.tile(tile.value)[0])
    _draw_number(canvas, grid, area, tile.value)


def _draw_number(canvas: Canvas, grid: Grid, area: Area, value: int) -> None:
    background, colour = canvas.palette.tile(value)
    if draw_label(canvas, area, value):
        return
    text = abbreviate(value, area.width)
    if not (
        grid.large_digits and letter(canvas, area, text, colour, background, area.height * 3 // 5)
    ):
        line = Area(area.x, (area.y + area.height // 2) // 2, area.width, 1)
        canvas.centre(line, text, colour, bold=True)


def _edge(grid: Grid, side: Direction) -> Area:
    """One side of the frame, in half rows."""
    board, (across, down) = grid.board, grid.frame
    match side:
        case Direction.UP:
            return board._replace(height=down)
        case Direction.DOWN:
            return board._replace(y=board.bottom - down, height=down)
        case Direction.LEFT:
            return board._replace(width=across)
        case Direction.RIGHT:
            return board._replace(x=board.right - across, width=across)


def _mark_edge(canvas: Canvas, grid: Grid, side: Direction, sign: str, colour: Colour) -> None:
    edge = _edge(grid, side)
    if not edge:
        return  # With no frame there, the sign would cover a number.
    y = {Direction.UP: 0, Direction.DOWN: canvas.height - 1}.get(side, canvas.height // 2)
    if side in (Direction.UP, Direction.DOWN):
        width = 4 - edge.width % 2
        tab = Area((edge.width - width) // 2, y, width, 1)
    else:
        tab = Area(edge.x, y, edge.width, 1)
    canvas.fill(tab, colour)
    canvas.centre(tab, sign * (2 - tab.width % 2), bold=True)


def _draw_cursor(canvas: Canvas, grid: Grid, cell: Cell) -> None:
    """A ring in the gaps around the tile, with brackets that show without colour too."""
    tile, colour = grid.tile_at(*cell), canvas.palette.accent
    ring = tile.grown(1, min(1, grid.gap.height))
    if canvas.look.has_colour:
        for x in (ring.x, tile.right):
            canvas.fill_halves(ring._replace(x=x, width=1), colour)
        for y in (ring.y, tile.bottom) if grid.gap.height and canvas.look.has_blocks else ():
            canvas.fill_halves(ring._replace(y=y, height=1), colour)
    for x, bracket in ((ring.x, "["), (tile.right, "]")):
        canvas.write(x, (tile.y + tile.height // 2) // 2, bracket, bold=True)


def _draw_confetti(canvas: Canvas, fallen: float) -> None:
    for piece in range(canvas.width * canvas.height // _CONFETTI_CELLS):
        luck = crc32(b"piece %d" % piece)
        x, start, colour = luck % canvas.width, (luck >> 8) % 100 / 100, 8 << (luck >> 16) % 14
        y = round((2 * fallen - start) * canvas.height)
        if 0 <= y < canvas.height and canvas.rows[y][x][0] == " ":
            canvas.write(x, y, "✦*"[luck >> 24 & 1], canvas.palette.tile(colour)[0], bold=True)


@lru_cache(maxsize=4)
def _corners(grid: Grid) -> list[tuple[int, int]]:
    tiles = (grid.tile_at(row, col) for row in range(grid.rows) for col in range(grid.cols))
    return [(tile.x, tile.y // 2) for tile in tiles]


@lru_cache(maxsize=4)
def _empty_board(grid: Grid, look: Look) -> Canvas:
    canvas = Canvas(grid.size, look, look.palette.page)
    canvas.fill_halves(grid.board, look.palette.board)
    for x, y in _corners(grid):
        canvas.paste(x, y, _sprite(0, grid, look))
    return canvas


@lru_cache(maxsize=128)
def _sprite(value: int, grid: Grid, look: Look) -> Canvas:
    palette = look.palette
    area = Area(0, grid.tile_at(0, 0).y % 2, *grid.tile)
    canvas = Canvas(Size(area.width, (area.bottom + 1) // 2), look, palette.board)
    canvas.fill_halves(area, palette.tile(value)[0] if value else palette.empty)
    if value:
        _draw_number(canvas, grid, area, value)
    elif palette.depth in (Depth.NONE, Depth.BASIC) or not grid.gap.height:
        canvas.centre(canvas.area, "·")  # It may look like the board, or run into the cell below.
    return canvas
