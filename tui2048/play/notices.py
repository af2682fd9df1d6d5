"""What the player must be told, waiting for whatever shows it."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tui2048.core.text import Problem, clean


class Notices:
    """Any thread may add one."""

    def __init__(self, public: Callable[[str], str] = str) -> None:
        """`public` gives as much of a notice as the player may be told."""
        self._public = public
        self.told: list[str] = []
        """Every notice of this run, once each."""
        self.on_added: Callable[[], object] = lambda: None
        """Called, on the thread that added it, when there is a notice to `take`."""
        self._waiting: deque[str] = deque()

    def add(self, *notices: str, again: bool = False) -> None:
        """Nothing is said twice, unless `again`."""
        for notice in filter(None, map(self._public, map(clean, notices))):
            if new := notice not in self.told:
                self.told.append(notice)
            if new or again:
                self._waiting.append(notice)
                self.on_added()

    @contextmanager
    def of_problems(self) -> Iterator[None]:
        """Turn a `Problem` into a notice, and go on."""
        try:
            yield
        except Problem as problem:
            self.add(str(problem), again=True)

    def take(self) -> list[str]:
        taken: list[str] = []
        with suppress(IndexError):  # Not counted first, as another thread may be taking too.
            while True:
                taken.append(self._waiting.popleft())
        return taken
