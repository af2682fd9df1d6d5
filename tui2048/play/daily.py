"""The daily game: the classic rules, with the UTC date as the seed."""

import re
import time

from tui2048.core.rules import State
from tui2048.core.variant import CLASSIC


def daily_seed() -> str:
    return time.strftime("daily-%Y-%m-%d", time.gmtime())


def daily_date(state: State) -> str | None:
    """The date of a daily game, and None for any other game."""
    started = state.started
    match = re.fullmatch(r"daily-(\d{4}-\d\d-\d\d)", started.seed)
    return match[1] if match and started.variant == CLASSIC and not started.custom else None


def daily_result(state: State) -> str | None:
    """A line to paste, once a daily game has been won or has ended."""
    date, position = daily_date(state), state.position
    if date is None or not (state.over or position.won):
        return None
    return (
        f"tui2048 daily {date}: {position.score:,} points, top tile {position.board.top_tile}, "
        f"{position.moves:,} moves, {'assisted' if state.assisted else 'unassisted'}"
    )
