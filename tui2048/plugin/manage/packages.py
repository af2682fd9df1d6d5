"""Installing a package and its dependencies into a folder, with pip.

The game is not in any package index, and whatever bears its name there is a stranger's. So pip is
never left to resolve that name: it is taken out of the plugin's own requirements, and where another
package asks for it, pip is tied to an empty stand-in.
"""

from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import InvalidName, canonicalize_name

from tui2048 import __version__
from tui2048.core.text import Problem, quote
from tui2048.plugin.entry_points import entry_points
from tui2048.plugin.hooks import PROJECT
from tui2048.plugin.manage.pip import Pip, Say
from tui2048.plugin.sources import DEPENDENCIES


def install_package(url: str, folder: Path, say: Say) -> str:
    """Fill `folder` with the package at `url` and what it needs. Return the package's name."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        pip, tie = Pip(Path(scratch), say), _tie_to_stand_in(Path(scratch))
        pip.install([f"--target={folder}", "--no-deps", "--", url], tie)
        name, package = _plugin_in(folder)
        if needs := _needs(package, say):
            target = folder / DEPENDENCIES
            pip.install([f"--target={target}", f"--constraint={tie}", "--", *needs], tie)
    return name


def _plugin_in(folder: Path) -> tuple[str, metadata.Distribution]:
    package = next(iter(metadata.distributions(path=[str(folder)])), None)
    if package is None:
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


def _needs(package: metadata.Distribution, say: Say) -> list[str]:
    needs = []
    for need in map(Requirement, package.requires or ()):
        if need.marker and not need.marker.evaluate({"extra": ""}):
            continue
        need.marker = None
        if not _is_game(need.name):
            needs.append(str(need))
        elif not need.specifier.contains(__version__, prereleases=True):
            say(f"Note: it asks for {need}, and this is version {__version__}.")
    return needs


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
