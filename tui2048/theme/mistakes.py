"""Gathering all that is wrong with a file, so that its author can mend it in one go."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from tui2048.core.text import Problem

_ADVICE = r"expected .*?, got | \(known: .*\)$"
_ROOM = 850
"""A notice is cut at 1,000 characters, and has a file's name to fit in too."""


class _Several(Problem):
    def __init__(self, mistakes: list[str]) -> None:
        super().__init__(_summary(mistakes))
        self.mistakes = mistakes


class Mistakes:
    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, mistake: str) -> None:
        self._found.append(mistake)

    @contextmanager
    def at(self, key: str = "") -> Iterator[None]:
        """Note a `Problem`, and go on after the block."""
        try:
            yield
        except _Several as several:
            self._found += several.mistakes
        except Problem as problem:
            self.add(f"{key}: {problem}" if key else str(problem))

    def report(self) -> None:
        """Raise one `Problem` for them all, if there are any."""
        if self._found:
            raise _Several(self._found)


def _summary(mistakes: list[str]) -> str:
    """Advice is given only once, and not at all if the mistakes themselves need the room."""
    given: set[str] = set()

    def left_out(advice: re.Match[str]) -> str:
        return "cannot be " if advice[0].startswith("expected") else ""

    def once(advice: re.Match[str]) -> str:
        repeated = advice[0] in given
        given.add(advice[0])
        return left_out(advice) if repeated else advice[0]

    for shorten in (once, left_out):
        brief = [re.sub(_ADVICE, shorten, mistake) for mistake in mistakes]
        lengths = accumulate(len(mistake) + 2 for mistake in brief)
        if (shown := sum(length <= _ROOM for length in lengths)) == len(brief):
            return "; ".join(brief)
    return "; ".join([*brief[:shown], f"and {len(brief) - shown:,} more"])
