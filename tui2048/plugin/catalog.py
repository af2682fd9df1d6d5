"""Loading plugins, and everything that they and the game provide."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tui2048.core.text import Problem, clean, look_up, quote
from tui2048.core.variant import CLASSIC, Variant
from tui2048.plugin.answers import Answer
from tui2048.plugin.api import Action, HintEngine, Observer, Panel
from tui2048.plugin.codeless import declared_by_file, declared_by_pack
from tui2048.plugin.guard import fault
from tui2048.plugin.loaded import FUNCTIONS, Declared, Loaded
from tui2048.plugin.sources import Source
from tui2048.plugin.tables import Cost, Need, table_path
from tui2048.plugin.view import GameView
from tui2048.storage.paths import Paths
from tui2048.theme.collection import Themes
from tui2048.theme.files import read_theme
from tui2048.theme.index import ThemeIndex

if TYPE_CHECKING:
    from tui2048.plugin.isolation.host import Host
    from tui2048.plugin.isolation.process import Process
    from tui2048.plugin.limits import LoadLimits

SUPPORTS_SECONDS = 1
"""How long an engine's `supports` may hold up the game, once."""

NAMED_SUPPORTS_SECONDS = 5
"""The same, for an engine that was asked for by name."""

RESERVED_ACTIONS = (
    *("up", "left", "down", "right", "hint", "autoplay", "slower", "faster", "continue", "new"),
    *("daily", "variants", "games", "stats", "replay", "review", "themes", "engines"),
    *("animation", "menu", "help", "quit"),
)
"""The game's actions in 0.1.0, which no plugin may take. Adding one would break some plugin."""

_GIVING_WAY = {("variant", "2x4"), ("variant", "3x4"), ("theme", "menagerie")}
"""Bundled items that are newer than 0.1.0, so that a player's own may already have the name."""


@dataclass
class Plugin:
    """What came of loading one source."""

    source: Source
    enabled: bool = True
    provides: list[tuple[str, str]] = field(default_factory=list)
    """Pairs such as ("theme", "dark")."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Trouble that cost it no item, such as a wrong setting."""


class Catalog:
    """Themes, variants, engines, actions, panels and observers, each by its name in lower case."""

    def __init__(
        self,
        sources: Iterable[Source] = (),
        disabled: Collection[str] = (),
        limits: LoadLimits | None = None,
        theme_cache: Path | None = None,
        ready: Collection[Loaded] = (),
    ) -> None:
        """`ready` are bundled plugins that have been loaded already."""
        self._ready = {loaded.name: (loaded, loaded.declared) for loaded in ready}
        self.themes = Themes()
        self.variants = {CLASSIC.name: CLASSIC}
        self.engines: dict[str, HintEngine] = {}
        self.actions: dict[str, Action] = {}
        self.panels: dict[str, Panel] = {}
        self.observers: dict[str, Observer] = {}
        self.plugins = [Plugin(source, source.name not in disabled) for source in sources]
        self._tables: dict[str, dict[str, Any]] = {
            "theme": self.themes.written,
            "variant": self.variants,
            "engine": self.engines,
            "action": self.actions,
            "panel": self.panels,
            "observer": self.observers,
        }
        self._owners: dict[tuple[str, str], Plugin] = {}
        self._places: dict[tuple[str, str], str] = {}
        by_name: dict[str, Plugin] = {}
        for plugin in filter(lambda plugin: plugin.enabled, self.plugins):
            first = by_name.setdefault(plugin.source.name, plugin)
            if first is not plugin:
                plugin.errors.append(
                    f"{plugin.source.origin}: the plugin name is taken by {first.source.origin}"
                )
        self.start_engine: Callable[[Callable[[], None]], Process] | None = None
        """Starts engines' processes where they are rationed. It is given a way to end one."""
        self._code: dict[str, Loaded | Host] = {}
        """What runs the functions of each plugin that has any."""
        self._load(by_name.values(), limits, index := ThemeIndex(theme_cache))
        index.save()
        self._link_themes()

    @property
    def problems(self) -> list[str]:
        """One line for each plugin that went wrong."""
        return [
            clean(f"plugin {plugin.source.name}: {'; '.join(troubles)}")
            for plugin in self.plugins
            if (troubles := plugin.errors + plugin.warnings)
        ]

    def owner(self, kind: str, name: str) -> Plugin:
        return self._owners[kind, name.lower()]

    def place(self, kind: str, name: str) -> str:
        """The file and line of an item's function."""
        return self._places[kind, name.lower()]

    def variant_for(self, rows: int, cols: int) -> Variant:
        """The first variant of this shape, or else the classic rules on it."""
        fitting = (v for v in self.variants.values() if (v.rows, v.cols) == (rows, cols))
        return next(fitting, None) or Variant(f"{rows}x{cols}", rows, cols)

    def variant_called(self, name: str) -> Variant:
        """By its name, or else by a size such as 3x5."""
        rows, _, cols = (word := name.strip().lower()).partition("x")
        if word not in self.variants and all(n.isdecimal() and len(n) < 200 for n in (rows, cols)):
            return self.variant_for(int(rows), int(cols))
        return look_up(self.variants, name, "variant")

    def engines_for(self, variant: Variant) -> list[HintEngine]:
        """The engines that support `variant`, strongest first."""
        owners = {name: self.owner("engine", name) for name in self.engines}
        asked = {plugin.source.name: plugin for plugin in owners.values()}
        able = {
            name: self._supporting(plugin, variant, SUPPORTS_SECONDS)
            for name, plugin in asked.items()
        }
        found = [self.engines[name] for name in owners if name in able[owners[name].source.name]]
        return sorted(found, key=lambda engine: -engine.strength)

    def engine(self, name: str | None, variant: Variant) -> HintEngine:
        """The engine called `name`, or without a name the strongest that is ready for `variant`."""
        if not name:
            if not (able := self.engines_for(variant)):
                raise Problem(f"no hint engine is loaded that supports {variant.name}")
            return next((each for each in able if not self.lacks(each, variant)), able[0])
        engine = look_up(self.engines, name, "engine")
        owner = self.owner("engine", engine.name)
        if engine.name.lower() not in self._supporting(owner, variant, NAMED_SUPPORTS_SECONDS):
            raise Problem(f"engine {engine.name} does not support {variant.name}")
        return engine

    def preferred_engine(self, preference: str, variant: Variant) -> HintEngine:
        """The engine called `preference` if it is there and ready, and else the strongest."""
        engine = self._first_choice(preference, variant)
        return engine if engine and not self.lacks(engine, variant) else self.engine(None, variant)

    def awaited(self, preference: str, variant: Variant) -> Need | None:
        """The table without which `preferred_engine` gives a second choice."""
        engine = self._first_choice(preference, variant)
        return self.lacks(engine, variant) if engine else None

    def need(self, engine: HintEngine, variant: Variant) -> Need | None:
        """The engine's table for a variant that it supports, built or not."""
        owner = self.owner("engine", engine.name)
        cost = self._supporting(owner, variant, SUPPORTS_SECONDS).get(engine.name.lower())
        return cost and Need(engine, variant, cost, table_path(owner.source.name, cost.name))

    def lacks(self, engine: HintEngine, variant: Variant) -> Need | None:
        """Its table, if that has yet to be built and is too costly to build unasked."""
        need = self.need(engine, variant)
        return need if need and not (need.cost.slight or need.built) else None

    def act(self, name: str, game: GameView, seconds: float) -> Answer:
        """Run an action. Raise `Problem` if it fails, and `Overdue` if it runs past `seconds`."""
        try:
            return self._code_of("action", name).run("action", name, seconds, game)
        except Problem as problem:
            raise fault(problem, self.place("action", name)) from None

    def start(
        self, done: Callable[[Answer | Problem], None], kind: str, name: str, *request: Any
    ) -> None:
        """Begin to run a panel or an observer, given its time limit and then its arguments."""
        self._code_of(kind, name).start(done, kind, name, *request)

    def close(self) -> None:
        """End the plugins' processes. Should the game die first, they end by themselves."""
        for code in self._code.values():
            code.close()

    def _code_of(self, kind: str, name: str) -> Loaded | Host:
        return self._code[self.owner(kind, name).source.name]

    def _first_choice(self, preference: str, variant: Variant) -> HintEngine | None:
        able, named = self.engines_for(variant), self.engines.get(preference)
        return named if named in able else next(iter(able), None)

    def _supporting(
        self, plugin: Plugin, variant: Variant, seconds: float
    ) -> dict[str, Cost | None]:
        engines, errors = self._code[plugin.source.name].support(variant, seconds)
        plugin.errors += [error for error in dict.fromkeys(errors) if error not in plugin.errors]
        return engines

    def _load(
        self, plugins: Collection[Plugin], limits: LoadLimits | None, index: ThemeIndex
    ) -> None:
        outcomes: dict[str, tuple[Loaded | Host, Declared] | Problem] = dict(self._ready)
        if apart := [plugin.source for plugin in plugins if plugin.source.runs_apart]:
            # Late, to keep a start without such plugins quick.
            from tui2048.plugin.isolation.loading import load_apart
            from tui2048.plugin.limits import LoadLimits

            outcomes |= load_apart(apart, limits or LoadLimits(Paths.find()))
        for plugin in plugins:
            outcome = outcomes.get(plugin.source.name) or _load_here(plugin.source, index)
            if isinstance(outcome, Problem):
                plugin.errors.append(str(outcome))
            else:
                self._take(plugin, *outcome)

    def _take(self, plugin: Plugin, code: Loaded | Host | None, declared: Declared) -> None:
        plugin.errors += declared.errors
        plugin.warnings += declared.warnings
        for kind, item, place in declared.items:
            try:
                self._add(plugin, kind, item)
                self._places[kind, item.name.lower()] = place
            except Problem as problem:
                plugin.errors.append(str(fault(problem, place)))
        if code and any(kind in FUNCTIONS for kind, _ in plugin.provides):
            self._code[plugin.source.name] = code
        elif code:
            code.close()

    def _add(self, plugin: Plugin, kind: str, item: Any) -> None:
        name, table = item.name.lower(), self._tables[kind]
        owner = self._owners.get((kind, name))
        if kind == "action" and owner and owner.source.kind == "bundled":
            if not item.replaces:
                taken = f"the action name {quote(item.name)} is taken by plugin {owner.source.name}"
                raise Problem(f"{taken}; replaces=True takes it over")
            owner.provides.remove((kind, name))
            item = _in_place_of(table[name], item)
        elif (kind, name) in _GIVING_WAY and owner and owner.source.kind == "bundled":
            owner.provides.remove((kind, name))
        elif name in table or (kind == "action" and name in RESERVED_ACTIONS):
            holder = f"plugin {owner.source.name}" if owner else "the game"
            raise Problem(f"the {kind} name {quote(item.name)} is taken by {holder}")
        table[name] = item
        self._owners[kind, name] = plugin
        plugin.provides.append((kind, name))

    def _link_themes(self) -> None:
        """A theme may extend one from any plugin, so that is checked once they have all loaded."""
        for name, problem in self.themes.link().items():
            owner = self._owners.pop(("theme", name))
            owner.provides.remove(("theme", name))
            where = owner.source.path or f"theme {name}"
            owner.errors.append(f"{where}: extends: {problem}")
        # A wrong file is read again, to list a wrong `extends` among its other mistakes.
        for plugin in self.plugins:
            if plugin.source.kind == "theme" and plugin.errors and plugin.source.path:
                try:
                    read_theme(plugin.source.path, self.themes.written)
                except Problem as problem:
                    plugin.errors = [str(problem)]


def _load_here(source: Source, index: ThemeIndex) -> tuple[Loaded | None, Declared] | Problem:
    try:
        if source.path and source.kind in ("theme", "pack"):
            declared_by = declared_by_file if source.kind == "theme" else declared_by_pack
            return None, declared_by(source.path, index)
        loaded = Loaded(source)
    except Problem as problem:
        return problem
    return loaded, loaded.declared


def _in_place_of(old: Action, new: Action) -> Action:
    keys, label, help = new.keys or old.keys, new.label or old.label, new.help or old.help
    return replace(new, keys=keys, label=label, help=help)
