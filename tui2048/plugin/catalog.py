"""Loading plugins, and everything that they and the game provide."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import pluggy

from tui2048.core.text import Problem, clean, look_up, quote
from tui2048.core.variant import CLASSIC, Variant
from tui2048.plugin import hooks
from tui2048.plugin.api import Action, HintEngine
from tui2048.plugin.guard import guarded
from tui2048.plugin.sources import Source
from tui2048.terminal.keys import parse_key
from tui2048.theme.files import built_in_theme, read_theme
from tui2048.theme.model import BASE_THEME, Theme

MAX_ITEMS = 1000
"""The most that one hook may return, so that an endless generator cannot hang the game."""

_HOOKS: dict[str, tuple[str, type]] = {
    "tui2048_themes": ("theme", Theme),
    "tui2048_variants": ("variant", Variant),
    "tui2048_hint_engines": ("engine", HintEngine),
    "tui2048_actions": ("action", Action),
}
KINDS = tuple(kind for kind, _ in _HOOKS.values())


@dataclass
class Plugin:
    """What came of loading one source."""

    source: Source
    enabled: bool = True
    provides: list[tuple[str, str]] = field(default_factory=list)
    """Pairs such as ("theme", "dark")."""
    errors: list[str] = field(default_factory=list)


class Catalog:
    """Themes, variants, engines and actions, each by its name in lower case."""

    def __init__(
        self,
        sources: Iterable[Source] = (),
        disabled: Collection[str] = (),
        own_actions: Collection[str] = (),
    ) -> None:
        """`own_actions` are the names of the game's actions, which no plugin may take."""
        self._own_actions = own_actions
        self.themes = {BASE_THEME: built_in_theme(BASE_THEME)}
        self.variants = {CLASSIC.name: CLASSIC}
        self.engines: dict[str, HintEngine] = {}
        self.actions: dict[str, Action] = {}
        self.plugins = [Plugin(source, source.name not in disabled) for source in sources]
        self._tables: dict[str, dict[str, Any]] = {
            "theme": self.themes,
            "variant": self.variants,
            "engine": self.engines,
            "action": self.actions,
        }
        self._owners: dict[tuple[str, str], Plugin] = {}
        by_name: dict[str, Plugin] = {}
        for plugin in filter(lambda plugin: plugin.enabled, self.plugins):
            first = by_name.setdefault(plugin.source.name, plugin)
            if first is plugin:
                self._load(plugin)
            else:
                plugin.errors.append(
                    f"{plugin.source.origin}: the plugin name is taken by {first.source.origin}"
                )
        self._complete_themes()

    @property
    def problems(self) -> list[str]:
        """One line for each plugin that went wrong."""
        return [
            clean(f"plugin {plugin.source.name}: {'; '.join(plugin.errors)}")
            for plugin in self.plugins
            if plugin.errors
        ]

    def owner(self, kind: str, name: str) -> Plugin:
        return self._owners[kind, name.lower()]

    def variant_for(self, rows: int, cols: int) -> Variant:
        """The first variant of this shape, or else the classic rules on it."""
        fitting = (v for v in self.variants.values() if (v.rows, v.cols) == (rows, cols))
        return next(fitting, None) or Variant(f"{rows}x{cols}", rows, cols)

    def engines_for(self, variant: Variant) -> list[HintEngine]:
        """The engines that support `variant`, strongest first."""
        found = []
        for name, engine in self.engines.items():
            try:
                with guarded():
                    if engine.supports(variant):
                        found.append(engine)
            except Problem as problem:
                errors = self.owner("engine", name).errors
                if (error := f"supports: {problem}") not in errors:
                    errors.append(error)
        return sorted(found, key=lambda engine: -engine.strength)

    def engine(self, name: str | None, variant: Variant) -> HintEngine:
        """The engine called `name`, or without a name the strongest for `variant`."""
        able = self.engines_for(variant)
        if not name:
            if not able:
                raise Problem(f"no hint engine is loaded that supports {variant.name}")
            return able[0]
        engine = look_up(self.engines, name, "engine")
        if engine not in able:
            raise Problem(f"engine {engine.name} does not support {variant.name}")
        return engine

    def preferred_engine(self, preference: str, variant: Variant) -> HintEngine:
        """The engine called `preference` if it is there and able, and else the strongest."""
        engine = self.engines.get(preference)
        if engine is not None and engine in self.engines_for(variant):
            return engine
        return self.engine(None, variant)

    def _load(self, plugin: Plugin) -> None:
        # A manager for each plugin: in a shared one, a hook that raises loses everyone's results.
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        try:
            with guarded():
                holder = plugin.source.load()
                manager.register(holder, plugin.source.name)
                _check_hook_names(manager, holder)
        except Problem as problem:
            plugin.errors.append(str(problem))
            return
        for hook, (kind, expected) in _HOOKS.items():
            for item in _results(plugin, getattr(manager.hook, hook)):
                try:
                    with guarded():
                        self._add(plugin, kind, _checked(hook, item, expected))
                except Problem as problem:
                    plugin.errors.append(str(problem))

    def _add(self, plugin: Plugin, kind: str, item: Any) -> None:
        name, table = item.name.lower(), self._tables[kind]
        if name in table or (kind == "action" and name in self._own_actions):
            owner = self._owners.get((kind, name))
            holder = f"plugin {owner.source.name}" if owner else "the game"
            raise Problem(f"the {kind} name {quote(item.name)} is taken by {holder}")
        table[name] = item
        self._owners[kind, name] = plugin
        plugin.provides.append((kind, name))

    def _complete_themes(self) -> None:
        """Fill each theme in from the ones that it extends, whichever plugin they come from."""
        written = dict(self.themes)
        for name, theme in written.items():
            try:
                self.themes[name] = _completed(theme, written)
            except Problem as problem:
                del self.themes[name]
                owner = self._owners.pop(("theme", name))
                owner.provides.remove(("theme", name))
                where = owner.source.path or f"theme {name}"
                owner.errors.append(f"{where}: extends: {problem}")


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


def _results(plugin: Plugin, hook: pluggy.HookCaller) -> list[object]:
    items: list[object] = []
    try:
        with guarded():
            # pluggy leaves out a result of None, which is what a forgotten `return` gives.
            for result in hook() or [None] * len(hook.get_hookimpls()):
                if isinstance(result, str | Mapping) or not isinstance(result, Iterable):
                    raise Problem(f"expected a list, got {quote(result)}")
                items += islice(result, MAX_ITEMS + 1)
            if len(items) > MAX_ITEMS:
                raise Problem(f"returned over {MAX_ITEMS} items")
    except Problem as problem:
        plugin.errors.append(f"{hook.name}: {problem}")
        return []
    return items


def _checked(hook: str, item: object, expected: type) -> object:
    if expected is Theme and isinstance(item, str | PathLike):
        item = read_theme(Path(item))
    if not isinstance(item, expected):
        raise Problem(f"{hook}: expected a list of {expected.__name__}, found {quote(item)}")
    if not isinstance(description := getattr(item, "description", ""), str):
        raise Problem(f"description: expected text, got {quote(description)}")
    if isinstance(item, Action):
        return replace(item, keys=tuple(map(parse_key, item.keys)))
    return item


def _completed(theme: Theme, written: Mapping[str, Theme]) -> Theme:
    seen, base = [theme.name.lower()], theme
    while seen[-1] != BASE_THEME:
        base = look_up(written, base.extends, "theme")
        if base.name.lower() in seen:
            raise Problem(f"the themes extend each other in a circle: {', '.join(seen)}")
        seen.append(base.name.lower())
        theme = theme.upon(base)
    return theme
