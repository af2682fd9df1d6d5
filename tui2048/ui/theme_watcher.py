"""Noticing that theme files have been edited, added or removed.

It polls, as that works on network homes and with editors that save by renaming. Only the themes
folder and the files behind the theme on show are looked at, so large packs cost nothing.
"""

from collections.abc import Callable
from pathlib import Path

from textual.message_pump import MessagePump

from tui2048.core.text import Problem
from tui2048.play.session import Session
from tui2048.plugin.sources import loose_themes
from tui2048.storage.files import Stamp, look_at, naming
from tui2048.theme.files import read_theme
from tui2048.theme.model import BASE_THEME, Theme
from tui2048.ui.timing import Delay

POLL_SECONDS = 0.5
SETTLE_SECONDS = 0.2
"""A file is read once it has stayed the same for this long, so that a save has finished."""

Stamps = dict[Path, Stamp | None]


class ThemeWatcher:
    def __init__(
        self, session: Session, shown: Callable[[], Theme], changed: Callable[[], None]
    ) -> None:
        self._session, self._shown, self._changed = session, shown, changed
        self._unsettled: Stamps = {}
        self._refused: Stamps = {}

    def start(self, owner: MessagePump) -> None:
        # The catalog has already said what is wrong with these.
        wrong = (plugin.source for plugin in self._session.catalog.plugins if plugin.errors)
        self._refused = {s.path: look_at(s.path) for s in wrong if s.path and s.kind == "theme"}

        def poll() -> None:
            earlier, self._unsettled = self._unsettled, self._changes()
            if earlier and earlier == self._unsettled:
                self._take(earlier)
                self._unsettled = {}
            delay.start(SETTLE_SECONDS if self._unsettled else POLL_SECONDS, poll)

        delay = Delay(owner)
        delay.start(POLL_SECONDS, poll)

    def _changes(self) -> Stamps:
        """The watched files that are not as they were when last read."""
        catalog, paths = self._session.catalog, self._session.paths
        lineage, folder = self._lineage(), str(paths.themes)
        # A catalog has no plugins at all only under --no-plugins.
        last: Stamps = dict.fromkeys(loose_themes(paths) if catalog.plugins else ())
        for name, theme in catalog.themes.written.items():
            if theme.origin and (name in lineage or theme.origin.path.startswith(folder)):
                last[Path(theme.origin.path)] = theme.origin.stamp
        disabled = {plugin.source.path for plugin in catalog.plugins if not plugin.enabled}
        now = {path: look_at(path) for path in last if path not in disabled}
        last |= self._refused
        return {path: stamp for path, stamp in now.items() if stamp != last[path]}

    def _lineage(self) -> set[str]:
        """The names of the theme on show and of those that it extends."""
        written, name = self._session.catalog.themes.written, self._shown().name.lower()
        names: set[str] = set()
        while name in written and name not in names:
            names.add(name)
            name = written[name].extends.lower()
        return names

    def _take(self, changes: Stamps) -> None:
        self._refused |= changes
        problems: dict[Path, Problem] = {}
        # A file may have been waiting for the theme that it extends, or for a name to be free.
        waiting = None
        while waiting != len(self._refused):
            waiting = len(self._refused)
            for path in list(self._refused):
                try:
                    self._read(path)
                except Problem as problem:
                    problems[path] = problem
                else:
                    del self._refused[path]
        for path in changes:
            if path in self._refused:
                self._session.notices.add(str(problems[path]), again=True)
        self._changed()

    def _read(self, path: Path) -> None:
        catalog, settings = self._session.catalog, self._session.preferences.settings
        files = {t.origin.path: name for name, t in catalog.themes.written.items() if t.origin}
        old, stamp = files.get(str(path), ""), look_at(path)
        if stamp is None and old not in (settings.theme, BASE_THEME):
            catalog.themes.rewrite(old, None)
            return
        theme = read_theme(path, catalog.themes.written)
        with naming(path):
            if stamp is not None and not stamp[0]:
                raise Problem("the file is empty")
            # A file that was renamed carries on as the theme that it was.
            holder = catalog.themes.written.get(name := theme.name.lower())
            if not old and holder and holder.origin and not look_at(Path(holder.origin.path)):
                old = name
            catalog.themes.rewrite(old, theme)
        if old == settings.theme:
            settings.theme = name
