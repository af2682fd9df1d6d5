"""What is said of a daily game."""

from tui2048.core.daily import date_in, is_daily
from tui2048.core.rules import State


def daily_date(state: State) -> str | None:
    """The date of a daily game, and None for any other game."""
    return date_in(state.started.seed) if is_daily(state.started) else None


def daily_result(state: State) -> str | None:
    """A line to paste, once a daily game has been won or has ended."""
    date, position = daily_date(state), state.position
    if date is None or not (state.over or position.won):
        return None
    return (
        f"tui2048 daily {date}: {position.score:,} points, top tile {position.board.top_tile}, "
        f"{position.moves:,} moves, {'assisted' if state.assisted else 'unassisted'}"
    )
