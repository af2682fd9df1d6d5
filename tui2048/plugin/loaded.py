"""A plugin in the process that imported it, with everything that it declares checked."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from tui2048.core.text import Problem, quote
from tui2048.core.variant import Variant
from tui2048.plugin import answers, hooks
from tui2048.plugin.answers import Answer
from tui2048.plugin.api import Action, HintEngine, Observer, Panel, Table
from tui2048.plugin.context import Context
from tui2048.plugin.guard import Fault, guarded, noting, place_of, time_limit
from tui2048.plugin.sources import Source
from tui2048.plugin.tables import Cost
from tui2048.terminal.keys import UnusableKey, parse_key
from tui2048.theme.files import read_theme
from tui2048.theme.model import Theme

MAX_ITEMS = 1000
"""The most that one hook may return. An endless generator is refused at once."""

_HOOKS: dict[str, tuple[str, type]] = {
    "tui2048_themes": ("theme", Theme),
    "tui2048_variants": ("variant", Variant),
    "tui2048_hint_engines": ("engine", HintEngine),
    "tui2048_actions": ("action", Action),
    "tui2048_panels": ("panel", Panel),
    "tui2048_observers": ("observer", Observer),
}
KINDS = tuple(kind for kind, _ in _HOOKS.values())

FUNCTIONS = {"engine": "evaluate", "action": "run", "panel": "show", "observer": "on_event"}
"""The kinds that have code, and the field that holds the chief part of it."""

_CHECKS = {
    "action": answers.from_action,
    "panel": answers.from_panel,
    "observer": answers.from_observer,
}


class Declared(NamedTuple):
    items: list[tuple[str, Any, str]]
    """Each with its kind, such as "theme", and the file and line of its function or hook."""
    errors: list[str]
    warnings: list[str]
    """What the player must be told, though no item was lost to it."""


class Support(NamedTuple):
    """Which of a plugin's engines can play a variant."""

    engines: dict[str, Cost | None]
    """By name, each with the table that it needs."""
    errors: list[str]


class Loaded:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.declared = items, errors, warnings = Declared([], [], [])
        # A manager for each plugin: in a shared one, a hook that raises loses everyone's results.
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        with guarded():
            holder = source.load()
            _register(manager, holder)
        context = cache(partial(Context.of, source.name))
        for hook, (kind, expected) in _HOOKS.items():
            results = []
            place = place_of(getattr(holder, hook, None))
            with noting(errors, place, f"{hook}: "):
                results = _results(getattr(manager.hook, hook), context)
            for result in results:
                with noting(errors, place):
                    item = _checked(hook, result, expected)
                    if isinstance(item, Action):
                        item = _with_usable_keys(item, place, warnings)
                    own = place_of(getattr(item, FUNCTIONS[kind])) if kind in FUNCTIONS else ""
                    items.append((kind, item, own or place))
        if context.cache_info().currsize:
            table = f"settings.toml: [plugins.{source.name}]"
            warnings += [f"{table}: {problem}" for problem in context().problems]
        # Of two with one name, the first counts.
        self._items = {(kind, item.name.lower()): (item, at) for kind, item, at in items[::-1]}

    def support(self, variant: Variant, seconds: float = 0) -> Support:
        """`seconds` is for `Host`, which stands in for this class and may have to wait."""
        support = Support({}, [])
        for (kind, name), (engine, _) in self._items.items():
            if kind == "engine":
                with noting(support.errors, place_of(engine.supports), "supports: "):
                    if engine.supports(variant):
                        support.engines[name] = _table_cost(engine, variant)
        return support

    def warm_up(self, name: str) -> None:
        self._items["engine", name][0].warm_up()

    def run(self, kind: str, name: str, seconds: float, *arguments: object) -> Answer:
        """Call an action, a panel or an observer, and check its answer."""
        item, place = self._items[kind, name]
        with guarded(place), time_limit(seconds):
            return _CHECKS[kind](getattr(item, FUNCTIONS[kind])(*arguments))

    def start(self, done: Callable[[Answer | Problem], None], *request: Any) -> None:
        """Give `done` what comes of `run`. `Host` does that later, and on another thread."""
        try:
            outcome: Answer | Problem = self.run(*request)
        except Problem as problem:
            outcome = problem
        done(outcome)

    def close(self) -> None:
        """There is no process to end."""


def _register(manager: pluggy.PluginManager, holder: object) -> None:
    def refusal(name: str, cause: str) -> Fault:
        return Fault(cause, place_of(getattr(holder, name, None)))

    try:
        manager.register(holder, "plugin")
    except pluggy.PluginValidationError:
        for name in _HOOKS:
            code = getattr(getattr(holder, name, None), "__code__", None)
            for word in code.co_varnames[: code.co_argcount] if code else ():
                if word not in ("self", "context"):
                    cause = f"{name} has the parameter {quote(word)}, and may have only `context`"
                    raise refusal(name, cause) from None
        raise
    marked = {caller.name for caller in manager.get_hookcallers(holder) or ()}
    for name in marked:
        if name not in _HOOKS:
            raise refusal(name, f"unknown hook {quote(name)} (known: {', '.join(_HOOKS)})")
    for name in _HOOKS:
        if hasattr(holder, name) and name not in marked:
            raise refusal(name, f"{name} lacks the @hookimpl decorator")
    if not marked:
        raise Problem(f"it implements no hook (known: {', '.join(_HOOKS)})")


def _results(hook: pluggy.HookCaller, context: Callable[[], Context]) -> list[object]:
    items: list[object] = []
    # pluggy leaves out a result of None, which is what a forgotten `return` gives.
    for result in hooks.call_hook(hook, context) or [None] * len(hook.get_hookimpls()):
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
    return item


def _table_cost(engine: HintEngine, variant: Variant) -> Cost | None:
    table = engine.table and engine.table(variant)
    if not isinstance(table, Table | None):
        raise Problem(f"table: expected a Table or None, got {quote(table)}")
    return Cost.of(table) if table else None


def _with_usable_keys(action: Action, place: str, warnings: list[str]) -> Action:
    keys = []
    for key in action.keys:
        try:
            keys.append(parse_key(key))
        except UnusableKey as problem:
            warnings.append(f"action {action.name}: {Fault(str(problem), place)}")
    return replace(action, keys=tuple(dict.fromkeys(keys)))
