"""Keeping panels and observers up with the game, without making the player wait for them."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic, time

from tui2048.play.game import Game, StoredGame
from tui2048.play.notices import Notices
from tui2048.play.watcher import Watcher
from tui2048.play.words import plural
from tui2048.plugin.api import Panel
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.view import Event, GameView

WAIT_SECONDS = 4
"""How long plain mode waits for them after a command, and the game as it quits."""

NEWS_SECONDS = 5
"""How long an observer's line stays on the screen."""

_MOST_SAID = 10_000


class Watchers:
    def __init__(self, catalog: Callable[[], Catalog], notices: Notices) -> None:
        self._catalog, self._notices = catalog, notices
        self.on_change: Callable[[], object] = lambda: None
        """Called, on a plugin's thread, when `panels` or `news` has something else to say."""
        self.said: deque[str] = deque(maxlen=_MOST_SAID)
        """Every line of every observer, for plain mode to take."""
        self._known: dict[str, dict[str, Watcher]] = {"panel": {}, "observer": {}}
        self._unsaved: dict[StoredGame, list[tuple[GameView, Event]]] = {}
        self._state: object = None
        self._view: GameView | None = None
        """What the panels were last shown, and `_state` is what it was made from."""
        self._lock = threading.Condition()
        self._home = threading.current_thread()

    def note(self, game: StoredGame, event: Event | None) -> None:
        """`game` has just had `event`. None means that saving it works again."""
        with self._lock:
            observers = self._current("observer")
            if observers and event is not None:
                self._unsaved.setdefault(game, []).append((game.view(event.time), event))
            if not game.trouble and (saved := self._unsaved.pop(game, None)):
                for observer in observers:
                    observer.ask(*saved)

    def refresh(self, game: Game) -> None:
        """Ask the panels that are out of date."""
        with self._lock:
            panels, now = self._current("panel"), monotonic()
            if due := [p for p in panels if p.until <= now or game.state is not self._state]:
                self._state, self._view = game.state, game.view(time())
                for panel in due:
                    panel.until = now + _seconds_to_tick(panel.item, game)
                    panel.ask((self._view,))

    def panels(self) -> list[tuple[str, ...]]:
        """The lines that each has now."""
        with self._lock:
            return [panel.lines for panel in self._current("panel") if panel.lines]

    def look_again(self) -> None:
        """Something that panels may show has changed, though the game has not."""
        self._state = None

    def news(self) -> tuple[str, ...]:
        """The last line of each observer that has just spoken."""
        with self._lock:
            observers = self._current("observer")
            for observer in observers:
                if observer.until <= monotonic():
                    observer.lines = ()
            return tuple(line for observer in observers for line in observer.lines)

    def seconds_to_next_change(self, game: Game) -> float | None:
        """When to call `refresh` and `news` again, if nothing else happens first."""
        with self._lock:
            if (panels := self._current("panel")) and game.state is not self._state:
                return 0
            timed = panels + [o for o in self._current("observer") if o.lines]
            soonest = min((watcher.until for watcher in timed), default=inf)
            return None if soonest == inf else max(soonest - monotonic(), 0)

    def wait(self, kind: str) -> None:
        """Give each "panel" or "observer" time to catch up."""
        with self._lock:
            watchers = self._current(kind)
            self._lock.wait_for(lambda: not any(each.busy for each in watchers), WAIT_SECONDS)

    def close(self) -> None:
        with self._lock:
            self.on_change = lambda: None
            for panel in self._current("panel"):
                panel.stop()
            with suppress(KeyboardInterrupt):  # It ends the wait, but there is more to close.
                self.wait("observer")
            for observer in self._current("observer"):
                if observer.busy:
                    missed = plural(len(observer.backlog) + 1, "event")
                    observer.report(f"it is too slow, and did not get through the last {missed}")
                observer.stop()

    def _current(self, kind: str) -> list[Watcher]:
        """Those of the catalog as it is now, less any that are off."""
        catalog, known = self._catalog(), self._known[kind]
        items = catalog.panels if kind == "panel" else catalog.observers
        for name in known.keys() - items.keys():
            known.pop(name).stop()
        for name, item in items.items():
            if name not in known:
                known[name] = Watcher(item, catalog, self._notices, self._lock, self._heard)
            elif known[name].item is not item:
                known[name].use(item, catalog)
        return [known[name] for name in items if not known[name].off]

    def _heard(self, watcher: Watcher, lines: tuple[str, ...]) -> None:
        before = watcher.lines
        if watcher.kind == "panel":
            watcher.lines = lines
        else:
            if lines:
                watcher.lines, watcher.until = lines, monotonic() + NEWS_SECONDS
                self.said += lines
            # Its plugin's panels may show what it has just learned.
            for panel in () if watcher.busy else self._known["panel"].values():
                if panel.plugin == watcher.plugin and self._view and not panel.off:
                    panel.ask((self._view,))
        if watcher.lines != before and threading.current_thread() is not self._home:
            self.on_change()


def _seconds_to_tick(panel: object, game: Game) -> float:
    """In step with the game's clock, so that a panel that shows it skips no second."""
    if not (isinstance(panel, Panel) and panel.every):
        return inf
    return panel.every - (game.timeline.elapsed + time() - game.state.updated) % panel.every
