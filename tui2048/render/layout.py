"""Where everything goes on the game screen, for any size of terminal and board."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tui2048.render.dpad import REACH, Cross
from tui2048.render.geometry import Area, Size
from tui2048.render.grid import Grid, fit_grid, least_space

SMALLEST = Size(34, 14)
"""The least terminal with the D-pad below the board."""

_NARROWEST_HEADER = 38
_ALL_TOOLS = 46
"""The width of one toolbar with every button that is used often."""
_TALL_HEADER_WIDTH = 45
_COLUMN = 14
"""The least width of a column of buttons."""
_COLUMN_ROWS = 13
_PANEL = Size(19, 10)
"""The least room for the scores and buttons on a short screen."""

_CROSSES = (Cross(7, 1, 1), Cross(7, 2, 1), Cross(7, 3, 1), Cross(7, 3, 3), Cross(9, 3, 3))
_TOOLBARS = ((1,), (1, 1), (3,), (3, 3))
"""The heights of the rows of buttons that a narrow screen may have."""


class Plan(Enum):
    WIDE = auto()
    """A column of buttons on each side of the board."""
    NARROW = auto()
    """Rows of buttons above the board, and a few harmless ones on each side of the D-pad."""
    SHORT = auto()
    """Scores and buttons, the board and the D-pad, side by side."""


class Layout(NamedTuple):
    plan: Plan
    cross: Cross
    header: Area
    status: Area
    board: Area
    dpad: Area
    banner: Area
    """In place of the D-pad and what stands beside it, once the game is won or over."""
    left: Area
    right: Area = Area()
    toolbars: tuple[Area, ...] = ()
    tip: Area = Area()

    @property
    def crowded(self) -> bool:
        """Whether a row of buttons touches the header."""
        return any(bar.y == self.header.bottom and bar.height == 1 for bar in self.toolbars)

    def panels(self, *, halted: bool) -> Area:
        """The room that nothing else uses, if there is any. A halted game shows the banner."""
        header, left, dpad = self.header, self.left, self.dpad
        if self.plan is Plan.SHORT:
            return header.row(header.height)
        if self.plan is Plan.NARROW:
            gap = self.banner._replace(height=dpad.y - self.board.bottom)
            return Area() if halted else gap
        x, y = left.x + 1, max(left.bottom + 1, dpad.y)
        right = self.banner.x - 1 if halted else dpad.x - REACH.width
        below = Area(x, y, right - x, dpad.bottom - y)
        above = Area(x, header.y, header.x - 2 - x, header.height)
        return below if below.height >= above.height else above


class _Option(NamedTuple):
    """The sizes of everything. With no toolbar, the buttons stand beside the board."""

    grid: Grid
    cross: Cross
    header: int
    toolbars: tuple[int, ...]

    @property
    def merit(self) -> tuple[object, ...]:
        """A clear board comes first, then a D-pad for thumbs, then the size of everything."""
        # Each comfort is weighed in half rows of tile height. The weights were chosen by eye.
        comforts = self.cross.hub + self.cross.key_width / 4 + 1.1 * self.header
        comforts += sum(self.toolbars) if self.toolbars else 9
        grid = self.grid
        return *grid.clarity, grid.large_digits, self.cross.arm, grid.tile.height + comforts


@lru_cache(maxsize=8)
def lay_out(rows: int, cols: int, size: Size) -> Layout | Size:
    """The layout, or else the size of terminal that is needed."""
    if size.width >= SMALLEST.width and size.height >= SMALLEST.height:
        best = max(_options(rows, cols, size), key=lambda option: option.merit, default=None)
        if best is not None:
            return _stacked(best, size)
    if layout := _side_by_side(rows, cols, size):
        return layout
    width, height = least_space(rows, cols)
    around = _rows_around(_CROSSES[0], 2, _TOOLBARS[0])
    return Size(max(width, SMALLEST.width), max(height + around, SMALLEST.height))


def _rows_around(cross: Cross, header: int, toolbars: tuple[int, ...]) -> int:
    gaps = toolbars.count(1) if len(toolbars) > 1 else 0
    return header + sum(toolbars) + gaps + 1 + cross.size.height + (cross.hub > 1)


def _options(rows: int, cols: int, size: Size) -> Iterator[_Option]:
    for cross, header, toolbars in product(_CROSSES, (2, 4), ((), *_TOOLBARS)):
        width = size.width - (0 if toolbars else 2 * (_COLUMN + 2))
        if toolbars:
            roomy = size.width >= cross.size.width + 2 * (REACH.width + 4)
        else:
            roomy = width >= _NARROWEST_HEADER
        if roomy and (header == 2 or width >= _TALL_HEADER_WIDTH):
            space = Size(width, size.height - _rows_around(cross, header, toolbars))
            grid = fit_grid(rows, cols, space)
            if grid is not None and (header == 2 or grid.size.width >= _TALL_HEADER_WIDTH):
                yield _Option(grid, cross, header, toolbars)


def _stacked(option: _Option, size: Size) -> Layout:
    grid, cross, header_rows, heights = option
    spare = size.height - grid.size.height - _rows_around(cross, header_rows, heights)
    pad_gap = 1 if cross.hub > 1 or spare else 0
    spare -= pad_gap - (cross.hub > 1)
    bar_gap = int(heights == (1, 1) or (heights == (1,) and spare > 0))
    spare -= bar_gap * (heights == (1,))

    def centred(y: int, width: int, height: int) -> Area:
        return Area((size.width - width) // 2, y, width, height)

    width = min(size.width, max(grid.size.width, _ALL_TOOLS if heights else _NARROWEST_HEADER))
    last = header = centred(spare // 2, width, header_rows)
    toolbars = []
    for height in heights:
        last = centred(last.bottom + bar_gap, width, height)
        toolbars.append(last)
    status = centred(last.bottom, size.width, 1)
    board = centred(status.bottom, *grid.size)
    dpad = centred(board.bottom + pad_gap, *cross.size)
    banner = centred(board.bottom, width, dpad.bottom - board.bottom)
    common = cross, header, status, board, dpad, banner
    if heights:
        flank = min(_COLUMN, dpad.x - REACH.width)
        x = max(0, min(header.x, dpad.x - REACH.width - 1 - flank))
        left = Area(x, dpad.y, flank, dpad.height)
        right = left._replace(x=size.width - left.right)
        return Layout(Plan.NARROW, *common, left, right, tuple(toolbars))
    room = header.x
    column = max(_COLUMN, min(20, room - 10, board.height * 2 // 3))
    gap = min(4 + 2 * (column > _COLUMN), room - column - 1)
    height = min(max(board.height, _COLUMN_ROWS), size.height - board.y)
    left = Area(header.x - gap - column, board.y, column, height)
    right = left._replace(x=header.right + gap)
    tip = Area(right.x - gap, max(right.bottom, dpad.y), column + 2 * gap, 0)
    tip = tip._replace(width=min(tip.width, size.width - tip.x), height=dpad.bottom - tip.y)
    return Layout(Plan.WIDE, *common, left, right, tip=tip if tip.height >= 3 else Area())


def _side_by_side(rows: int, cols: int, size: Size) -> Layout | None:
    status_rows = 3
    fitting = [
        cross
        for cross in (*_CROSSES[:2], Cross(5, 3, 1), Cross(7, 3, 3))
        if cross.size.height <= size.height - status_rows
    ]
    if size.height < _PANEL.height:
        return None
    cross = fitting[-1]
    pad_width = max(cross.size.width + 2 * REACH.width, 25)
    grid = fit_grid(rows, cols, Size(size.width - _PANEL.width - pad_width - 2, size.height))
    if grid is None:
        return None
    spare = size.width - _PANEL.width - pad_width - 2 - grid.size.width
    panel_width = _PANEL.width + min(spare // 4, 5) * 2
    spare -= panel_width - _PANEL.width
    gap = 1 + min(spare // 4, 2)
    header = Area((spare + 2 - 2 * gap) // 2, 0, panel_width, 3)
    panel = Area(header.x, header.bottom + 1, panel_width, size.height - header.bottom - 1)
    board = Area(header.right + gap, (size.height - grid.size.height) // 2, *grid.size)
    status = Area(board.right + gap, 0, pad_width, status_rows)
    banner = status._replace(y=status.bottom, height=size.height - status.bottom)
    dpad = Area(
        banner.x + (pad_width - cross.size.width) // 2,
        banner.y + (banner.height - cross.size.height) // 2,
        *cross.size,
    )
    return Layout(Plan.SHORT, cross, header, status, board, dpad, banner, panel)
