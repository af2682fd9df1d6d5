"""The game in words and characters, for every way of showing it."""

import time
from collections.abc import Sequence
from itertools import pairwise

from tui2048.core.board import Board
from tui2048.core.variant import Variant
from tui2048.storage.summary import Summary

BARS = " ▁▂▃▄▅▆▇█"

RULES = (
    "A move slides every tile as far as it goes. Two equal tiles that meet become one, worth "
    "their sum, and a tile merges only once a move. Each move that changes the board brings a new "
    "2 or 4.",
    "Make the goal tile to win; in the classic game that is 2048. The game is over when no "
    "direction changes the board.",
)
SCORING = (
    "Each merge adds the new tile's value to your score. A game with an undo, a hint, autoplay or "
    "a chosen start is assisted, and has its own best score.",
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


def resample(values: Sequence[float], width: int) -> list[float]:
    """At most `width` values, each the peak of those that it stands for."""
    count = min(width, len(values))
    edges = [index * len(values) // count for index in range(count + 1)] if count else []
    return [max(values[start:end]) for start, end in pairwise(edges)]


def bar_chart(values: Sequence[float], height: int, top: float | None = None) -> list[str]:
    """A column for each value, as rows of text from the top. A full column stands for `top`."""
    top = top or max(values, default=0) or 1
    eighths = [max(1, round(min(value / top, 1) * height * 8)) for value in values]
    return [
        "".join(BARS[max(0, min(8, level - 8 * row))] for level in eighths)
        for row in reversed(range(height))
    ]


def sparkline(values: Sequence[float], width: int, top: float | None = None) -> str:
    return bar_chart(resample(values, width), 1, top)[0]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def outcome(game: Summary) -> str:
    """How a game stands, such as `won, assisted`."""
    marks = {"won": game.won, "over": game.over and not game.won}
    marks |= {"assisted": game.assisted, "imported": game.imported, "damaged": game.damaged}
    return ", ".join(mark for mark, holds in marks.items() if holds)


def describe_variant(variant: Variant) -> str:
    """What its name does not already say."""
    shape = f"{variant.rows}x{variant.cols}"
    return f"goal {variant.goal}" if variant.name == shape else f"{shape}, goal {variant.goal}"


def compact(number: int, width: int) -> str:
    """A whole number in full if it fits in `width` columns, and else as a power of ten."""
    digits = str(number)
    return digits if len(digits) <= width else f"{digits[0]}.{digits[1]}e{len(digits) - 1}"


def score_line(score: int, best: int, *, assisted: bool) -> str:
    return f"Score {score}. {'Assisted best' if assisted else 'Best'} {best}."
