"""Bar charts in characters, for the app and the commands."""

from collections.abc import Sequence
from itertools import pairwise

BARS = " ▁▂▃▄▅▆▇█"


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
