"""`tui2048 plugins install` and `upgrade`"""

import argparse
import shlex
from collections.abc import Collection

from tui2048.cli.common import warn
from tui2048.cli.plugin_words import details, say
from tui2048.core.text import Problem
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.install import Installer
from tui2048.plugin.manage.names import named, one_path
from tui2048.plugin.manage.upgrade import Unrecorded, upgrade
from tui2048.plugin.sources import Source, find_sources
from tui2048.storage.paths import Paths


def run(arguments: argparse.Namespace, paths: Paths, disabled: Collection[str]) -> None:
    installer = Installer(paths, disabled, say)
    if arguments.verb == "install":
        _install(arguments.subject, installer, follow=arguments.editable)
    else:
        _upgrade(arguments.subject, installer)


def _install(source: str, installer: Installer, *, follow: bool) -> None:
    try:
        plugins = installer.install(source, follow=follow)
    except Problem as problem:
        raise Problem(f"not installed: {problem}") from None
    _tell_of("Installed", plugins, installer)


def _upgrade(typed: str | None, installer: Installer) -> None:
    sources = find_sources(installer.paths)
    if typed is not None:
        path = one_path(meant := named(sources, typed))
        _upgrade_one(next(source for source in meant if source.path == path), installer)
        return
    ours = {source.path: source for source in sources if source.path}
    if not ours:
        say("No plugin is installed.")
    failed = []
    for source in ours.values():
        try:
            _upgrade_one(source, installer)
        except Unrecorded as unrecorded:
            say(str(unrecorded))
        except Problem as problem:
            warn(problem)
            failed.append(source.name)
    if failed:
        raise Problem(f"not upgraded: {', '.join(failed)}")


def _upgrade_one(source: Source, installer: Installer) -> None:
    try:
        plugins = upgrade(source, installer)
    except Problem as problem:
        raise type(problem)(f"{source.name} is not upgraded: {problem}") from None
    _tell_of("Upgraded", plugins, installer)


def _tell_of(done: str, plugins: list[Plugin], installer: Installer) -> None:
    for plugin in plugins:
        name = plugin.source.name
        say(f"{done} {name}.", *details(plugin))
        if name in installer.disabled:
            say(f"It is still disabled: `tui2048 plugins enable {shlex.quote(name)}` turns it on.")
