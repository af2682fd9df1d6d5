"""Removing, enabling and disabling plugins. None of this runs one, so it works on any."""

import shlex
import shutil
import sys
from collections.abc import Collection

from tui2048.core.text import Problem
from tui2048.plugin.limits import LoadLimits
from tui2048.plugin.manage.names import named, one_path
from tui2048.plugin.manage.origins import forget
from tui2048.plugin.manage.staging import discard
from tui2048.plugin.sources import Source, find_sources
from tui2048.plugin.tables import tables_of
from tui2048.storage.paths import Paths
from tui2048.storage.settings import save_settings


def remove(typed: str, paths: Paths, disabled: Collection[str]) -> list[str]:
    """Delete a plugin and its tables. Return its name, and any others in the same package."""
    sources = find_sources(paths)
    meant = named(sources, typed)
    if (path := one_path(meant)) is None:
        raise Problem(_not_ours(meant[0]))
    discard(path)
    forget(path, paths)
    removed = [source.name for source in sources if source.path == path]
    remaining = {source.name for source in sources if source.path != path}
    for name in set(removed) - remaining:
        shutil.rmtree(tables_of(name, paths), ignore_errors=True)
    if stale := set(disabled).intersection(removed) - remaining:
        save_settings(paths.settings, disabled_plugins=sorted(set(disabled) - stale))
    return removed


def switch(typed: str, paths: Paths, disabled: Collection[str], *, enabled: bool) -> list[str]:
    """Enable or disable the plugins that `typed` means, and return their names."""
    meant = named(find_sources(paths), typed)
    for source in meant if enabled else ():
        LoadLimits(paths).try_again(source)
    names = sorted({source.name for source in meant})
    after = set(disabled).difference(names) if enabled else set(disabled).union(names)
    save_settings(paths.settings, disabled_plugins=sorted(after))
    return names


def _not_ours(source: Source) -> str:
    disable = f"`tui2048 plugins disable {shlex.quote(source.name)}` turns it off"
    if source.kind == "bundled":
        return f"{source.name} is bundled with the game and cannot be removed; {disable}"
    uninstall = shlex.join([sys.executable, "-m", "pip", "uninstall", source.origin])
    return f"{source.name} was installed with pip, so `{uninstall}` removes it; {disable}"
