"""The game in words, for every way of showing it."""

import time

from tui2048.core.board import Board, Motion
from tui2048.core.daily import date_in
from tui2048.core.variant import Variant
from tui2048.storage.summary import Summary

RULES = (
    "A move slides every tile as far as it goes. Two equal tiles that meet become one, worth "
    "their sum, and a tile merges only once a move. Each move that changes the board brings a new "
    "2 or 4.",
    "Make the goal tile to win; in the classic game that is 2048. The game is over when no "
    "direction changes the board.",
)
SCORING = (
    "Each merge adds the new tile's value to your score. A game with an undo, a hint, autoplay, "
    "a chosen start or tiles that you have seen before is assisted, and has its own best score.",
)
TIPS = (
    "Pick a corner and keep your top tile in it.",
    "Line up the next largest tiles beside it in descending order, so each can fold into the next.",
    "Avoid any move that pulls the top tile out of its corner.",
)


def board_lines(board: Board) -> list[str]:
    """Rows of aligned numbers, with a dot for an empty cell."""
    width = max(4, len(str(board.top_tile)))
    return [" ".join(f"{value or '.':>{width}}" for value in row) for row in board.grid]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def outcome(game: Summary) -> str:
    """How a game stands, such as `won, assisted`."""
    marks = {"won": game.won, "over": game.over}
    marks |= {"assisted": game.assisted, "imported": game.imported, "damaged": game.damaged}
    return ", ".join(mark for mark, holds in marks.items() if holds)


def describe_variant(variant: Variant) -> str:
    """What its name does not already say."""
    shape = f"{variant.rows}x{variant.cols}"
    return f"goal {variant.goal}" if variant.name == shape else f"{shape}, goal {variant.goal}"


def score_line(score: int, best: int, *, assisted: bool) -> str:
    return f"Score {score}. {'Assisted best' if assisted else 'Best'} {best}."


def describe_motion(motion: Motion) -> str:
    slide, tile = motion
    merges = ", ".join(f"{made // 2} and {made // 2} into {made}" for made in slide.merges)
    return (
        f"{slide.direction.capitalize()}. {f'Merged {merges}' if merges else 'Nothing merged'}. "
        f"New {tile.value} in row {tile.row + 1}, column {tile.col + 1}."
    )


def describe_speed(speed: float) -> str:
    return f"{speed:g} {'move' if speed == 1 else 'moves'} a second"


def game_name(game: Summary) -> str:
    """Such as `5x5`, `daily 2027-01-02` or `classic retry`."""
    if game.daily:
        return f"daily {date_in(game.seed)}"
    return f"{game.variant} retry" if game.retry else game.variant
