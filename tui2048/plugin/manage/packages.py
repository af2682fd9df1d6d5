"""Installing a package and its dependencies into a folder, with pip.

The game is not in any package index, and whatever bears its name there is a stranger's. So pip is
never left to resolve that name: it is taken out of the plugin's own requirements, and where another
package asks for it, pip is tied to an empty stand-in.
"""

from collections.abc import Iterable
from functools import cached_property
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidName, canonicalize_name

from tui2048 import __version__
from tui2048.core.text import Problem, quote
from tui2048.plugin.entry_points import entry_points
from tui2048.plugin.hooks import PROJECT
from tui2048.plugin.manage.pip import Pip
from tui2048.plugin.manage.progress import Say, Step
from tui2048.plugin.sources import DEPENDENCIES
from tui2048.storage.files import naming


class Packages:
    def __init__(self, scratch: Path, say: Say) -> None:
        self._scratch, self._say = scratch, say

    @cached_property
    def _pip(self) -> Pip:
        return Pip(self._scratch, self._say)

    def build(self, url: str, folder: Path) -> None:
        """Put the wheel or project at `url` in `folder`, without its dependencies."""
        self._say(Step.BUILD)
        arguments = [f"--target={folder}", "--no-deps", "--", url]
        self._pip.install(arguments, _tie_to_stand_in(self._scratch))

    def complete(self, folder: Path) -> Path:
        """Give the package in `folder` what it needs, and the folder the package's name."""
        name, package = _plugin_in(folder)
        if needs := self.needed(package.requires or ()):
            self.install_needs(needs, folder)
        return folder.rename(folder.with_name(name))

    def needed(self, requirements: Iterable[str]) -> list[Requirement]:
        """Those that apply on this machine, other than the game."""
        needs = []
        for need in map(_requirement, requirements):
            if need.marker and not need.marker.evaluate({"extra": ""}):
                continue
            need.marker = None
            is_game = _is_game(need.name)
            here = __version__ if is_game else _games_version_of(need.name)
            if here and not need.specifier.contains(here, prereleases=True):
                self._say(f"Note: it asks for {need}, but will get the game's version, {here}.")
            if not is_game:
                needs.append(need)
        return needs

    def install_needs(self, needs: Iterable[Requirement], folder: Path) -> None:
        self._say(Step.NEEDS)
        target, tie = folder / DEPENDENCIES, _tie_to_stand_in(self._scratch)
        arguments = [f"--target={target}", f"--constraint={tie}", "--", *map(str, needs)]
        with naming("the libraries that it needs could not be fetched"):
            self._pip.install(arguments, tie)


def package_in(folder: Path) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(path=[str(folder)])), None)


def _plugin_in(folder: Path) -> tuple[str, metadata.Distribution]:
    if (package := package_in(folder)) is None:
        raise Problem("pip installed nothing")
    if _is_game(package.name):
        raise Problem("this is the game itself, not a plugin")
    if not entry_points([str(folder)]):
        raise Problem(f"{package.name} is not a plugin: it has no {PROJECT} entry point")
    try:
        name = canonicalize_name(package.name, validate=True)
    except InvalidName:
        raise Problem(f"{quote(package.name)} is not a valid package name") from None
    return name, package


def _is_game(name: str) -> bool:
    return canonicalize_name(name).replace("-", "") == PROJECT


def _requirement(written: str) -> Requirement:
    try:
        return Requirement(written)
    except InvalidRequirement:
        raise Problem(f"{quote(written)} is not a valid dependency") from None


def _games_version_of(name: str) -> str | None:
    return next((package.version for package in metadata.distributions(name=name)), None)


def _tie_to_stand_in(scratch: Path) -> Path:
    """Write an empty wheel with the game's name and version, and a constraints file naming it."""
    wheel = scratch / f"{PROJECT}-{__version__}-py3-none-any.whl"
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {PROJECT}\nVersion: {__version__}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with ZipFile(wheel, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{PROJECT}-{__version__}.dist-info/{name}", text)
    constraints = scratch / "constraints.txt"
    constraints.write_text(f"{PROJECT} @ {wheel.as_uri()}\n")
    return constraints
