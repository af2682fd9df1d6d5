"""Installing a plugin: stage it, check that it loads, and only then swap it in."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import Problem
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.extras import Extra, extra_named
from tui2048.plugin.manage.git import clone
from tui2048.plugin.manage.location import locate
from tui2048.plugin.manage.origins import Origin, checksum, remember
from tui2048.plugin.manage.progress import Say, Step
from tui2048.plugin.manage.stager import Stager, is_theme_file
from tui2048.plugin.manage.staging import scratch_folder, stage_in, swap_in
from tui2048.plugin.manage.survey import Swap, survey
from tui2048.plugin.manage.themes import prune_pack
from tui2048.plugin.manage.warm_up import warm_up
from tui2048.plugin.sources import sources_at
from tui2048.storage.files import naming
from tui2048.storage.paths import Paths

_DECLARE = {
    "file": "; a single file lists its libraries in a `# /// script` block (PEP 723)",
    "package": "; a package lists its libraries under `dependencies` in pyproject.toml",
}


class Installer(NamedTuple):
    paths: Paths
    disabled: Collection[str]
    say: Say

    def install(
        self, source: str, *, follow: bool = False, replacing: Path | None = None
    ) -> list[Plugin]:
        """Install `source`, in place of any earlier version. Return the plugins that it holds.

        With `follow`, what is installed leads back to `source`, so that edits there count.
        """
        extra = extra_named(source)
        location = extra.locate() if extra else locate(source)
        self._check_place(location, follow=follow)
        if extra and os.path.lexists(source):
            self.say(f"Note: this is the game's own {source}. For the one here, give ./{source}.")
        is_theme = isinstance(location, Path) and is_theme_file(location)
        folder = self.paths.themes if is_theme else self.paths.plugins
        with stage_in(folder) as stage, scratch_folder() as scratch:
            fetched = self._fetch(location, scratch, extra)
            stager = Stager(stage, scratch, self.paths, self.say, follow, is_extra=bool(extra))
            staged = stager.stage(fetched)
            swap = Swap(staged, folder / staged.name)
            _check_replaceable(swap, replacing)
            plugins = self._check_loads(swap, location)
            if os.path.lexists(swap.destination):
                self.say(f"Replacing {swap.destination}")
            summed = None if plugins[0].source.kind == "package" else checksum(staged)
            origin = Origin(extra.name if extra else str(location), follow, summed)
            try:
                swap_in(*swap)
            finally:
                if not os.path.lexists(staged):  # It is in place, even if this was interrupted.
                    remember(swap.destination, origin, self.paths)
        engined = {p.source.name for p in plugins for kind, _ in p.provides if kind == "engine"}
        for installed in sources_at(swap.destination):
            if installed.name in engined:
                warm_up(installed, self.say)
        return plugins

    def _fetch(self, location: Path | str, scratch: Path, extra: Extra | None) -> Path | str:
        if isinstance(location, Path) or not location.startswith("git+"):
            return location
        try:
            return clone(location, scratch, self.say)
        except Problem as problem:
            raise Problem(f"{problem}. {extra.advice}" if extra else str(problem)) from None

    def _check_place(self, location: Path | str, *, follow: bool) -> None:
        if follow and (isinstance(location, str) or location.suffix.lower() == ".whl"):
            raise Problem("-e follows a folder or a file of your own, not a URL or a wheel")
        # It would be replaced by its own build, or by a link to itself.
        if isinstance(location, Path) and (follow or location.is_dir()):
            places = location.resolve(), location.parent.resolve() / location.name
            for ours in (self.paths.plugins, self.paths.themes):
                if any(place.is_relative_to(ours.resolve()) for place in places):
                    raise Problem(f"{location}: move it out of the {ours.name} folder first")

    def _check_loads(self, swap: Swap, location: Path | str) -> list[Plugin]:
        self.say(Step.CHECK)
        own = {source.name for source in sources_at(swap.staged)}
        disabled = [name for name in self.disabled if name not in own]
        found = survey(self.paths, disabled, swap)
        plugins = [plugin for plugin in found if plugin.source.path == swap.staged]
        # The stage is about to go, so messages name what the player gave.
        given = str(location) if isinstance(location, Path) else swap.staged.name
        for plugin in plugins:
            if plugin.source.kind == "pack" and plugin.provides:
                prune_pack(plugin, swap.staged, self.say)
            if plugin.errors:
                errors = "; ".join(plugin.errors)
                for staged in (swap.staged / swap.staged.name, swap.staged):
                    errors = errors.replace(str(staged), given)
                if "ModuleNotFoundError" in errors:
                    errors += _DECLARE.get(plugin.source.kind, "")
                with naming(f"plugin {plugin.source.name}"):
                    raise Problem(errors)
        if not any(plugin.provides for plugin in plugins):
            is_pack = plugins[0].source.kind == "pack"
            why = "none of its themes can be used" if is_pack else "its hooks return empty lists"
            raise Problem(f"plugin {plugins[0].source.name} provides nothing: {why}")
        return plugins


def _check_replaceable(swap: Swap, replacing: Path | None) -> None:
    if replacing not in (None, swap.destination):
        raise Problem(f"it is now called {swap.staged.name}; install that, and remove this one")
    old, new = ({source.kind for source in sources_at(path)} for path in swap[::-1])
    if swap.destination.exists() and old != new:
        raise Problem(f"{swap.destination} is in the way; move or remove it first")
