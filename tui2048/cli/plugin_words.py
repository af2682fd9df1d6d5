"""What `tui2048 plugins` prints about a plugin."""

from tui2048.core.text import clean
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.loaded import KINDS


def provided(plugin: Plugin) -> dict[str, list[str]]:
    return {f"{kind}s": [name for of, name in plugin.provides if of == kind] for kind in KINDS}


def details(plugin: Plugin) -> list[str]:
    lines = [f"  {kind}: {', '.join(names)}" for kind, names in provided(plugin).items() if names]
    lines += [f"  error: {error}" for error in plugin.errors]
    lines += [f"  warning: {warning}" for warning in plugin.warnings]
    return (lines or ["  provides nothing"]) if plugin.enabled else ["  disabled"]


def say(*lines: str) -> None:
    print(*map(clean, lines), sep="\n", flush=True)
