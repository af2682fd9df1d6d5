"""Time limits that hold across Ctrl-Z."""

from collections.abc import Callable
from time import monotonic

_STEP = 0.1


class Stopwatch:
    """Adds up the time spent waiting. However long the game is suspended, that counts one step."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def wait(self, ready: Callable[[float], object], limit: float) -> bool:
        """Call `ready` with the seconds that it may block for, until it holds or time is up."""
        while (left := limit - self._seconds) > 0:
            began = monotonic()
            outcome = ready(min(left, _STEP))
            self._seconds += min(monotonic() - began, _STEP)
            if outcome:
                return True
        return bool(ready(0))
