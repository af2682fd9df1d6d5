"""Loading the plugins to see what they provide, with more patience than a game's start has."""

import os
import sys
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import Problem
from tui2048.plugin.catalog import Catalog, Plugin
from tui2048.plugin.limits import VARIABLE, LoadLimits, too_slow
from tui2048.plugin.sources import Source, find_sources, sources_at
from tui2048.storage.paths import Paths

SURVEY_SECONDS = 20


class Swap(NamedTuple):
    """A plugin to try in place of whatever is at `destination`."""

    staged: Path
    destination: Path


class _Trial(LoadLimits):
    """An install that fails changes nothing, so it leaves no mark on the older version."""

    fresh = True  # Or else it could pass on a module that only the installer has imported.

    def hung(self, source: Source, seconds: float) -> Problem:
        return Problem(f"{too_slow(seconds)} ({VARIABLE} sets the limit)")


def survey(paths: Paths, disabled: Collection[str], swap: Swap | None = None) -> list[Plugin]:
    """Load every plugin as a game would, and return what came of it."""
    sources = find_sources(paths)
    if swap:
        # Last, so that if two want one name it is the newcomer that is refused.
        sources = [source for source in sources if source.path != swap.destination]
        sources += sources_at(swap.staged)
    limits = (_Trial if swap else LoadLimits)(paths, SURVEY_SECONDS)
    # For forks and for new Pythons. Looking at plugins leaves nothing in their folders.
    sys.dont_write_bytecode, os.environ["PYTHONDONTWRITEBYTECODE"] = True, "1"
    with closing(Catalog(sources, disabled, limits)) as catalog:
        return catalog.plugins
