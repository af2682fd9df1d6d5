"""The hooks that a plugin can implement. Each returns a list."""

from collections.abc import Iterable
from os import PathLike

import pluggy

from tui2048.core.variant import Variant
from tui2048.plugin.api import Action, HintEngine
from tui2048.theme.model import Theme

PROJECT = "tui2048"
"""The name of the hooks' project, and of the entry-point group."""

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def tui2048_themes() -> Iterable[Theme | str | PathLike[str]]:
    """Themes, or paths of theme files."""
    raise NotImplementedError


@hookspec
def tui2048_variants() -> Iterable[Variant]:
    """Board sizes, goals and odds."""
    raise NotImplementedError


@hookspec
def tui2048_hint_engines() -> Iterable[HintEngine]:
    """Engines for hints, autoplay and review."""
    raise NotImplementedError


@hookspec
def tui2048_actions() -> Iterable[Action]:
    """Things that the player can do with a key or a button."""
    raise NotImplementedError
