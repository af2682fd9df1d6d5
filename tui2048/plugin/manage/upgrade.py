"""Installing a plugin again, from where it came."""

import shlex
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.extras import extras
from tui2048.plugin.manage.install import Installer
from tui2048.plugin.manage.names import short_name
from tui2048.plugin.manage.origins import Origin, checksum, installers_record, local_path, origin_of
from tui2048.plugin.manage.packages import package_in
from tui2048.plugin.sources import Source


class Unrecorded(Problem):
    """There is nowhere to upgrade it from, which is nobody's fault."""


def upgrade(source: Source, installer: Installer) -> list[Plugin]:
    if source.kind == "bundled":
        raise Unrecorded("it is part of the game, and is upgraded with it")
    if source.path is None:
        raise Unrecorded(f"pip installed {source.origin}, so pip must upgrade it")
    origin = origin_of(source.path, installer.paths)
    if origin is None or origin.source == str(source.path):
        raise Unrecorded(
            "there is no record of where it came from; "
            f"type `tui2048 plugins install {_likely_source(source.path)}` once, and there will be"
        )
    if origin.checksum not in (None, checksum(source.path)):
        command = shlex.join(["tui2048", "plugins", "install", origin.shown])
        raise Problem(f"{source.path} has been edited; `{command}` would replace it")
    return installer.install(origin.source, follow=origin.follow, replacing=source.path)


def _likely_source(installed: Path) -> str:
    if package := package_in(installed):
        if (name := short_name(installed.name)) in extras():
            return name
        if url := installers_record(package):
            return shlex.quote(Origin(str(local_path(url) or url)).shown)
    return "FILE-OR-URL"
