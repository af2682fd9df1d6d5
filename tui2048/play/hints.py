"""The engine that the player's hints come from."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui2048.core.variant import Variant
from tui2048.play.notices import Notices
from tui2048.play.preferences import Preferences
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog

if TYPE_CHECKING:
    from tui2048.engines.hints import Adviser


class Hints:
    """Keeps one engine's worker running between hints."""

    def __init__(self, catalog: Catalog, preferences: Preferences, notices: Notices) -> None:
        self._catalog, self._preferences, self._notices = catalog, preferences, notices
        self._running: tuple[HintEngine, Adviser] | None = None

    def engine(self, variant: Variant) -> HintEngine:
        try:
            return self._catalog.preferred_engine(self._preferences.settings.engine, variant)
        finally:
            self._notices.add(*self._catalog.problems)

    def adviser(self, variant: Variant) -> Adviser:
        from tui2048.engines.hints import Adviser  # Late, to keep the start quick.

        engine = self.engine(variant)
        if self._running is None or self._running[0] is not engine:
            self.stop()
            self._running = engine, Adviser(self._catalog, engine)
        return self._running[1]

    def choose(self, name: str) -> None:
        self._preferences.remember(engine=name)
        self.stop()  # The player may be getting away from one that is stuck.

    def stop(self) -> None:
        if self._running is not None:
            self._running[1].close()
            self._running = None
