"""One run of the game, whichever way it is shown. This only wires the parts together."""

from collections.abc import Collection

from tui2048.play.actions import all_controls
from tui2048.play.builds import Builds
from tui2048.play.game import Game
from tui2048.play.hints import Hints
from tui2048.play.keymap import Keymap
from tui2048.play.lesson import Lesson
from tui2048.play.notices import Notices
from tui2048.play.plugin_actions import plugin_control
from tui2048.play.preferences import Preferences
from tui2048.play.seat import Seat
from tui2048.play.shelf import Shelf
from tui2048.play.venue import Venue
from tui2048.play.watchers import Watchers
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings
from tui2048.storage.toml_files import first_few

_OPERATORS = ("plugins", "build")
"""The actions that change what all of an operator's players share."""


class Session:
    def __init__(self, paths: Paths, *, plugins: bool = True, venue: Venue | None = None) -> None:
        self.paths, self.loads_plugins, self.venue = paths, plugins, venue or Venue()
        self.notices = notices = Notices(self.venue.public)
        self.preferences = Preferences(paths.settings, notices)
        self.lesson = Lesson(paths.data / "told-of-assists")
        self.watchers = Watchers(lambda: self.catalog, notices)
        self.shelf = Shelf(paths, notices, self.watchers.note, self.venue)
        notices.add(*self.preferences.problems)
        shared = load_settings(paths.shared.settings)[0] if paths.operator else None
        self._wire(self._load((shared or self.preferences.settings).disabled_plugins))
        if plugins:  # Without them, the settings may rightly name things that are absent.
            notices.add(*self.preferences.unknown_names(self.catalog))

    def reload_plugins(self) -> Catalog:
        """The slow half, for any thread. The old ones end first, as they may have state to save."""
        self.hints.stop()
        self.builds.close()
        self.watchers.wait("observer")
        self.catalog.close()
        return self._load(load_settings(self.paths.settings)[0].disabled_plugins)

    def use_plugins(self, catalog: Catalog, seat: Seat) -> None:
        """The quick half. Nothing may be played between the two."""
        self._wire(catalog)
        seat.catalog = catalog
        self.watchers.look_again()

    def _load(self, disabled: Collection[str]) -> Catalog:
        if not self.loads_plugins:
            return Catalog()
        sources, cache = find_sources(self.paths), self.paths.cache / "themes"
        return Catalog(sources, disabled, theme_cache=cache, ready=self.venue.ready_plugins)

    def _wire(self, catalog: Catalog) -> None:
        """Make everything that depends on the plugins."""
        self.catalog, notices = catalog, self.notices
        added = [plugin_control(name, catalog, notices) for name in catalog.actions]
        absent = self.venue.absent + (_OPERATORS if self.paths.operator else ())
        self.keymap = Keymap(all_controls(added, absent), self.paths.keys)
        self.venue.limit_engines(catalog)
        self.hints = Hints(catalog, self.preferences, notices)
        allowed = "build" in self.keymap.controls  # Without that action, no table is offered.
        self.builds = Builds(catalog, self.preferences, notices, allowed=allowed)
        notices.add(*catalog.problems)
        if self.loads_plugins:
            notices.add(*first_few(self.keymap.problems, self.paths.keys))

    def seat(self, game: Game) -> Seat:
        return Seat(game, self.shelf, self.catalog, self.preferences, self.watchers)

    def close(self) -> None:
        self.hints.stop()
        self.builds.close()
        self.shelf.close()
        self.watchers.close()
        self.catalog.close()
