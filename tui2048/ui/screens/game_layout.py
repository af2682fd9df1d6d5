"""Where everything goes on the game screen, for any size of terminal and board."""

from typing import NamedTuple

from textual.geometry import Region, Size

from tui2048.render.grid import Grid, fit_grid, smallest_grid
from tui2048.ui.screens.base import SMALLEST
from tui2048.ui.widgets.dpad import dpad_size

_NARROWEST_HEADER = 38


class _Chrome(NamedTuple):
    """The sizes of what surrounds the board, from a height and width of terminal upward."""

    least: Size
    header: int
    key: Size
    side: int


_CHROMES = (
    _Chrome(Size(110, 60), header=4, key=Size(11, 3), side=22),
    _Chrome(Size(70, 38), header=4, key=Size(9, 2), side=18),
    _Chrome(Size(44, 0), header=2, key=Size(7, 1), side=14),
    _Chrome(Size(0, 0), header=2, key=Size(5, 1), side=14),
)


class GameLayout(NamedTuple):
    """Buttons stand beside the board, or else beside the D-pad and in a `bar` below it."""

    grid: Grid
    header: Region
    status: Region
    board: Region
    dpad: Region
    outcome: Region
    left: Region
    right: Region
    bar: Region


def lay_out(rows: int, cols: int, size: Size) -> GameLayout | Size:
    """The layout, or the size of terminal that is needed."""
    layouts = []
    for chrome in _CHROMES:
        if size.width >= chrome.least.width and size.height >= chrome.least.height:
            for sides in (True, False):
                if layout := _with_chrome(rows, cols, size, chrome, sides=sides):
                    layouts.append(layout)
            best = max(layouts, key=lambda layout: layout.grid.comfort, default=None)
            # Large buttons are worth a slightly smaller board, but not a cramped one.
            if best and (best.grid.tile_height >= 3 or chrome.header == 2):
                return best
    if layouts:
        return layouts[0]
    needed = smallest_grid(rows, cols).size + Size(0, _rows_around(_CHROMES[-1], sides=False))
    return Size(max(needed.width, SMALLEST.width), max(needed.height, SMALLEST.height))


def _rows_around(chrome: _Chrome, *, sides: bool) -> int:
    return chrome.header + 1 + dpad_size(chrome.key).height + (not sides)


def _with_chrome(
    rows: int, cols: int, size: Size, chrome: _Chrome, *, sides: bool
) -> GameLayout | None:
    space = size - (2 * (chrome.side + 2) * sides, _rows_around(chrome, sides=sides))
    grid = fit_grid(rows, cols, space)
    if grid is None or (sides and (space.width < _NARROWEST_HEADER or space.height < 13)):
        return None
    spare = space.height - grid.size.height

    def centred(y: int, width: int, height: int) -> Region:
        return Region((size.width - width) // 2, y, width, height)

    width = min(size.width, max(grid.size.width, _NARROWEST_HEADER))
    header = centred(max(0, spare - 1 - (not sides)) // 2, width, chrome.header)
    status = centred(header.bottom, size.width, 1)
    board = centred(status.bottom, *grid.size)
    dpad = centred(board.bottom + (spare > (not sides)), *dpad_size(chrome.key))
    outcome = centred(dpad.y, width, dpad.height)
    if sides:
        height = max(board.height, 13)
        top = min(board.y, max(0, size.height - height))
        gap = min(3 + chrome.key.height, (size.width - width) // 2 - chrome.side - 1)
        left = Region(header.x - gap - chrome.side, top, chrome.side, height)
        right = Region(header.right + gap, top, chrome.side, height)
        return GameLayout(grid, header, status, board, dpad, outcome, left, right, Region())
    flank = min(chrome.side, dpad.x - 1 - (dpad.x > 10))
    left = Region(min(header.x, dpad.x - 1 - flank), dpad.y, flank, dpad.height)
    right = Region(size.width - left.right, dpad.y, flank, dpad.height)
    bar = centred(dpad.bottom + (spare > 0), size.width, 1)
    return GameLayout(grid, header, status, board, dpad, outcome, left, right, bar)
