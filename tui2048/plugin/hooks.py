"""The hooks that a plugin can implement. Each returns a list, and may leave out `context`."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

import pluggy

from tui2048.core.variant import Variant
from tui2048.plugin.api import Action, HintEngine, Observer, Panel
from tui2048.plugin.context import Context
from tui2048.theme.model import Theme

PROJECT = "tui2048"
"""The name of the hooks' project, and of the entry-point group."""

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def tui2048_themes(context: Context) -> Iterable[Theme | str | PathLike[str]]:
    """Themes, or paths of theme files."""
    raise NotImplementedError


@hookspec
def tui2048_variants(context: Context) -> Iterable[Variant]:
    """Board sizes, goals and odds."""
    raise NotImplementedError


@hookspec
def tui2048_hint_engines(context: Context) -> Iterable[HintEngine]:
    """Engines for hints, autoplay and review."""
    raise NotImplementedError


@hookspec
def tui2048_actions(context: Context) -> Iterable[Action]:
    """Things that the player can do with a key or a button."""
    raise NotImplementedError


@hookspec
def tui2048_panels(context: Context) -> Iterable[Panel]:
    """Text to keep on the game screen."""
    raise NotImplementedError


@hookspec
def tui2048_observers(context: Context) -> Iterable[Observer]:
    """Functions that hear of everything that happens in a game."""
    raise NotImplementedError


def call_hook(hook: pluggy.HookCaller, context: Callable[[], Context]) -> list[Any]:
    """The settings are read only for a plugin that asks for them."""
    wanted = any("context" in each.argnames for each in hook.get_hookimpls())
    results: list[Any] = hook(context=context() if wanted else None)
    return results
