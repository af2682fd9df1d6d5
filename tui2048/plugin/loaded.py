"""A plugin in the process that imported it, with everything that it declares checked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from tui2048.core.board import Direction
from tui2048.core.events import Command, Hint, Jump, KeepPlaying, Move
from tui2048.core.text import Problem, clean, quote
from tui2048.core.variant import Variant
from tui2048.plugin import hooks
from tui2048.plugin.api import Action, GameView, HintEngine
from tui2048.plugin.guard import guarded, time_limit
from tui2048.plugin.sources import Source
from tui2048.terminal.keys import parse_key
from tui2048.theme.files import read_theme
from tui2048.theme.model import Theme

MAX_ITEMS = 1000
"""The most that one hook may return. An endless generator is refused at once."""

_HOOKS: dict[str, tuple[str, type]] = {
    "tui2048_themes": ("theme", Theme),
    "tui2048_variants": ("variant", Variant),
    "tui2048_hint_engines": ("engine", HintEngine),
    "tui2048_actions": ("action", Action),
}
KINDS = tuple(kind for kind, _ in _HOOKS.values())

Answer = Command | str | None
"""What comes of an action."""


class Declared(NamedTuple):
    items: list[tuple[str, Any]]
    """Each with its kind, such as "theme"."""
    errors: list[str]


class Support(NamedTuple):
    """Which of a plugin's engines can play a variant."""

    names: list[str]
    errors: list[str]


class Loaded:
    def __init__(self, source: Source) -> None:
        self.declared = Declared([], [])
        # A manager for each plugin: in a shared one, a hook that raises loses everyone's results.
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        with guarded():
            holder = source.load()
            manager.register(holder, source.name)
            _check_hook_names(manager, holder)
        for hook, (kind, expected) in _HOOKS.items():
            results = []
            with _noting(self.declared.errors, f"{hook}: "):
                results = _results(getattr(manager.hook, hook))
            for item in results:
                with _noting(self.declared.errors):
                    self.declared.items.append((kind, _checked(hook, item, expected)))

    def support(self, variant: Variant, seconds: float = 0) -> Support:
        """`seconds` is for `Host`, which stands in for this class and may have to wait."""
        support = Support([], [])
        for name, engine in self._items("engine").items():
            with _noting(support.errors, "supports: "):
                if engine.supports(variant):
                    support.names.append(name)
        return support

    def act(self, name: str, game: GameView, seconds: float) -> Answer:
        with guarded(), time_limit(seconds):
            return _checked_answer(self._items("action")[name].run(game))

    def close(self) -> None:
        """There is no process to end."""

    def _items(self, kind: str) -> dict[str, Any]:
        """Of two with one name, the first counts."""
        return {item.name.lower(): item for of, item in self.declared.items[::-1] if of == kind}


@contextmanager
def _noting(errors: list[str], prefix: str = "") -> Iterator[None]:
    try:
        with guarded():
            yield
    except Problem as problem:
        errors.append(f"{prefix}{problem}")


def _check_hook_names(manager: pluggy.PluginManager, holder: object) -> None:
    marked = {caller.name for caller in manager.get_hookcallers(holder) or ()}
    for name in marked:
        if name not in _HOOKS:
            raise Problem(f"unknown hook {quote(name)} (known: {', '.join(_HOOKS)})")
    for name in _HOOKS:
        if hasattr(holder, name) and name not in marked:
            raise Problem(f"{name} lacks the @hookimpl decorator")
    if not marked:
        raise Problem(f"it implements no hook (known: {', '.join(_HOOKS)})")


def _results(hook: pluggy.HookCaller) -> list[object]:
    items: list[object] = []
    # pluggy leaves out a result of None, which is what a forgotten `return` gives.
    for result in hook() or [None] * len(hook.get_hookimpls()):
        if isinstance(result, str | Mapping) or not isinstance(result, Iterable):
            raise Problem(f"expected a list, got {quote(result)}")
        items += islice(result, MAX_ITEMS + 1)
    if len(items) > MAX_ITEMS:
        raise Problem(f"returned over {MAX_ITEMS} items")
    return items


def _checked(hook: str, item: object, expected: type) -> object:
    if expected is Theme and isinstance(item, str | PathLike):
        item = read_theme(Path(item))
    if not isinstance(item, expected):
        raise Problem(f"{hook}: expected a list of {expected.__name__}, found {quote(item)}")
    if not isinstance(description := getattr(item, "description", ""), str):
        raise Problem(f"description: expected text, got {quote(description)}")
    if isinstance(item, Action):
        return replace(item, keys=tuple(dict.fromkeys(map(parse_key, item.keys))))
    return item


def _checked_answer(answer: object) -> Answer:
    """A copy in the game's own classes, so that it carries none of the plugin's code."""
    match answer:
        case Move(direction):
            return Move(Direction(direction), by="engine")  # It was not the player who chose it.
        case Jump(to):
            if type(to) is not int or to.bit_length() > 64:
                raise Problem(f"Jump: expected the number of a position, got {quote(to)}")
            return Jump(to)
        case KeepPlaying():
            return KeepPlaying()
        case Hint():
            return Hint()
        case str():
            return clean(answer)
        case None:
            return None
    raise Problem(f"expected Move, Jump, KeepPlaying, Hint, text or None, got {quote(answer)}")
