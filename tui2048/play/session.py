"""One run of the game, whichever way it is shown. This only wires the parts together."""

from tui2048.play.actions import CONTROLS
from tui2048.play.game import Game
from tui2048.play.hints import Hints
from tui2048.play.keymap import Keymap
from tui2048.play.lesson import Lesson
from tui2048.play.notices import Notices
from tui2048.play.plugin_actions import plugin_control
from tui2048.play.preferences import Preferences
from tui2048.play.seat import Seat
from tui2048.play.shelf import Shelf
from tui2048.play.watchers import Watchers
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths
from tui2048.storage.toml_files import first_few


class Session:
    def __init__(self, paths: Paths, *, plugins: bool = True) -> None:
        self.paths = paths
        self.notices = notices = Notices()
        self.preferences = preferences = Preferences(paths.settings, notices)
        sources = find_sources(paths) if plugins else ()
        self.catalog = catalog = Catalog(sources, preferences.settings.disabled_plugins, CONTROLS)
        added = [plugin_control(name, catalog, notices) for name in catalog.actions]
        self.keymap = Keymap([*CONTROLS.values(), *added], paths.keys)
        self.lesson = Lesson(paths.data / "told-of-assists")
        self.watchers = Watchers(lambda: self.catalog, notices)
        self.shelf = Shelf(paths, notices, self.watchers.note)
        self.hints = Hints(catalog, preferences, notices)
        notices.add(*preferences.problems, *catalog.problems)
        if plugins:  # Without them, the settings and keys may rightly name things that are absent.
            notices.add(*first_few(self.keymap.problems, paths.keys))
            notices.add(*preferences.unknown_names(catalog))

    def seat(self, game: Game) -> Seat:
        return Seat(game, self.shelf, self.catalog, self.preferences, self.watchers)

    def close(self) -> None:
        self.hints.stop()
        self.shelf.close()
        self.watchers.close()
        self.catalog.close()
