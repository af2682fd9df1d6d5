"""What the Plugins screen says of each plugin, installed or not."""

from collections.abc import Sequence
from typing import NamedTuple

from tui2048.core.text import clean
from tui2048.play.words import plural
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.extras import Extra, extras
from tui2048.plugin.manage.facts import Facts, facts_of
from tui2048.storage.paths import Paths

EXTRAS, INSTALLED, BUILT_IN = GROUPS = "Ready to install", "Installed", "Built in"

_MOST_NAMES = 12
_OUR_OWN = "From the makers of the game."
_WHERE = {
    "theme": "Choose from Themes, in the menu.",
    "variant": "Choose from Variants, in the menu.",
    "engine": "Choose from Engines, in the menu.",
    "action": "The menu has its actions.",
}


class Card(NamedTuple):
    group: str
    name: str
    version: str
    status: str
    """The size of an extra, or whether a plugin is on."""
    gist: str
    lines: list[str]
    troubles: Sequence[str] = ()
    plugin: Plugin | None = None


def cards(plugins: Sequence[Plugin], paths: Paths) -> list[Card]:
    names = {plugin.source.name for plugin in plugins}
    found = [_offer(extra) for name, extra in extras().items() if name not in names]
    found += [_card(plugin, facts_of(plugin.source, paths)) for plugin in plugins]
    return sorted(found, key=lambda card: (GROUPS.index(card.group), card.name))


def provided(plugin: Plugin) -> list[str]:
    """A line for each kind of thing."""
    lines = []
    for kind, names in _by_kind(plugin).items():
        more = f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
        listed = f"{kind.capitalize()}s: {', '.join(names[:_MOST_NAMES])}{more}"
        lines.append("It watches your games as you play." if kind == "observer" else listed)
    return lines


def where_to_find(plugin: Plugin) -> list[str]:
    return [_WHERE[kind] for kind in _by_kind(plugin) if kind in _WHERE]


def _by_kind(plugin: Plugin) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind, name in plugin.provides:
        kinds.setdefault(kind, []).append(name)
    return kinds


def _offer(extra: Extra) -> Card:
    summary, version = extra.project["description"], extra.project["version"]
    cost = f"Needs the internet and {extra.size}." if extra.megabytes else "Needs no download."
    lines = [f"{summary}.", _OUR_OWN, cost]
    return Card(EXTRAS, extra.name, version, extra.size, summary, lines)


def _card(plugin: Plugin, facts: Facts) -> Card:
    source = plugin.source
    status = "off" if not plugin.enabled else "error" if plugin.errors else "on"
    counts = ", ".join(plural(len(names), kind) for kind, names in _by_kind(plugin).items())
    gist = next(iter(plugin.errors), facts.summary or counts)
    lines = [facts.summary, _whence(plugin, facts), *provided(plugin)]
    troubles = [f"Error: {error}" for error in plugin.errors] + plugin.warnings
    return Card(
        BUILT_IN if source.kind == "bundled" else INSTALLED,
        source.name,
        clean(facts.version, 20),
        status,
        clean(gist),
        [clean(line) for line in lines if line],
        [clean(line) for line in troubles],
        plugin,
    )


def _whence(plugin: Plugin, facts: Facts) -> str:
    source, origin = plugin.source, facts.origin
    if source.kind == "bundled":
        return "Part of the game."
    if source.kind == "pip":
        return f"From the package {source.origin}, which pip installed beside the game."
    if origin is None:
        return f"Kept in {source.origin}"
    if origin.source == source.name:
        return _OUR_OWN
    return f"{'Follows' if origin.follow else 'From'} {origin.shown}"
