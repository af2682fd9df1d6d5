"""Which buttons go where on the game screen."""

from functools import lru_cache
from typing import NamedTuple

from tui2048.render.buttons import Button, ButtonsPicture, by_rank, in_column, in_rows
from tui2048.render.geometry import Area
from tui2048.render.layout import Layout, Plan

MAX_RACKS = 4


class ButtonGroups(NamedTuple):
    """The buttons to show. Only `help` and `browse` are harmless enough to be near the D-pad."""

    start: tuple[Button, ...]
    """They leave this game. Always kept apart from `aids`, one of which is Undo."""
    onward: tuple[Button, ...]
    """What a game that is won or over leads to."""
    aids: tuple[Button, ...]
    browse: tuple[Button, ...]
    help: tuple[Button, ...]
    quit: tuple[Button, ...]


@lru_cache(maxsize=8)
def fill_racks(
    groups: ButtonGroups, layout: Layout, *, halted: bool
) -> list[tuple[Area, ButtonsPicture]]:
    start, onward, aids, browse, help, quit = groups
    left, right = layout.left, layout.right
    if layout.plan is Plan.WIDE:
        tall = left.height >= 21
        return [
            (left, in_column(start + onward, browse, left.size, tall=tall)),
            (right, in_column(aids, help + quit, right.size, tall=tall)),
        ]
    if layout.plan is Plan.SHORT:
        buttons = aids + onward + help + browse + quit + start
        return [(left, in_rows(buttons, left.size, tall=False))]
    flanks = [
        (flank, in_column(buttons[:1], buttons[1:], flank.size, tall=flank.height >= 7))
        for flank, buttons in ((left, help), (right, by_rank(browse, 2)))
    ]
    first = quit + start + onward + (help if halted else ())
    rows = [first, aids[::-1]] if len(layout.toolbars) > 1 else [first + aids[::-1]]
    bars = [
        (bar, in_rows(row, bar.size, tall=bar.height > 1))
        for bar, row in zip(layout.toolbars, rows, strict=True)
    ]
    return bars if halted else bars + flanks
