"""One panel or observer, and the calls that are waiting for it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Condition

from tui2048.core.text import Problem
from tui2048.play.notices import Notices
from tui2048.plugin.answers import Answer
from tui2048.plugin.api import Observer, Panel
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.guard import Closed, Lost, fault

CALL_SECONDS = 3
"""A panel or an observer that takes longer than this has hung."""

_Arguments = tuple[object, ...]


class Watcher:
    """It has one call out at a time, so that the rest of its plugin gets a turn.

    Hold `lock` to use it. Answers come on the plugin's thread, or at once from a bundled plugin.
    """

    def __init__(
        self,
        item: Panel | Observer,
        catalog: Catalog,
        notices: Notices,
        lock: Condition,
        heard: Callable[["Watcher", tuple[str, ...]], None],
    ) -> None:
        self.kind, self.name = "panel" if isinstance(item, Panel) else "observer", item.name.lower()
        self._notices, self._lock, self._heard = notices, lock, heard
        self.backlog: deque[_Arguments] = deque(maxlen=1 if self.kind == "panel" else None)
        """A panel needs only the latest call."""
        self.busy = False
        self.lines: tuple[str, ...] = ()
        self.use(item, catalog)

    def use(self, item: Panel | Observer, catalog: Catalog) -> None:
        """Carry on with this version of it, as plugins can be loaded again during play."""
        self.item, self._catalog = item, catalog
        self.plugin = catalog.owner(self.kind, self.name).source.name
        self._place = catalog.place(self.kind, self.name)
        self.off = self._has_failed = self._unloaded = False
        self.until = 0.0
        """When a panel is next to be asked, or an observer's line is to go."""
        self.ask()

    def ask(self, *calls: _Arguments) -> None:
        self.backlog += calls
        if self.backlog and not (self.busy or self._unloaded):
            self.busy, arguments = True, self.backlog.popleft()
            done = partial(self._answered, self.item, arguments)
            self._catalog.start(done, self.kind, self.name, CALL_SECONDS, *arguments)

    def stop(self) -> None:
        self.off = True
        self.backlog.clear()

    def report(self, trouble: str) -> None:
        self._notices.add(f"plugin {self.plugin}: {self.kind} {self.name}: {trouble}")

    def _answered(self, asked: object, arguments: _Arguments, outcome: Answer | Problem) -> None:
        with self._lock:
            self.busy = False
            self._lock.notify_all()
            if self.off:
                return
            if isinstance(outcome, Closed):  # The version that takes its place gets the call.
                self._unloaded = asked is self.item
                if self.kind == "observer":
                    self.backlog.appendleft(arguments)
            elif isinstance(outcome, Problem):
                self._fail(outcome)
            self.ask()
            self._heard(self, outcome.lines if isinstance(outcome, Answer) else ())

    def _fail(self, problem: Problem) -> None:
        if isinstance(problem, Lost):
            self.stop()
            self.report(f"{fault(problem, self._place)}; it is off until the next start")
        elif not self._has_failed:  # It may fail in a new way at every move.
            self._has_failed = True
            self.report(str(fault(problem, self._place)))
