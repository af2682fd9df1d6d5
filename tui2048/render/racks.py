"""Which buttons go where on the game screen."""

from functools import lru_cache
from typing import NamedTuple

from tui2048.render.buttons import Button, ButtonsPicture, in_columns, in_row
from tui2048.render.geometry import Area
from tui2048.render.layout import Layout, Plan

MAX_RACKS = 4


class Offer(NamedTuple):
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
def fill_racks(offer: Offer, layout: Layout, *, halted: bool) -> list[tuple[Area, ButtonsPicture]]:
    start, onward, aids, browse, help, quit = offer
    left, right = layout.left, layout.right
    if layout.plan is Plan.WIDE:
        return [
            (left, in_columns(start + onward, browse, left.size)),
            (right, in_columns(aids, help + quit, right.size)),
        ]
    if layout.plan is Plan.SHORT:
        buttons = aids + onward + help + browse + quit + start
        return [(left, in_columns(buttons, (), left.size, columns=2))]
    flanks = [(left, in_columns(help, (), left.size)), (right, in_columns(browse, (), right.size))]
    first = start + onward + (help if halted else ()) + quit
    rows = [first, aids[::-1]] if len(layout.toolbars) > 1 else [first + aids[::-1]]
    bars = [(bar, in_row(row, bar.size)) for bar, row in zip(layout.toolbars, rows, strict=True)]
    return bars if halted else bars + flanks
