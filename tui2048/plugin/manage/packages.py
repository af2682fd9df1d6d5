"""Installing a package and its dependencies into a folder, with pip.

The game is not in any package index, and whatever bears its name there is a stranger's. So pip is
never left to resolve that name: it is taken out of the plugin's own requirements, and where another
package asks for it, pip is tied to an empty stand-in.
"""

import os
import subprocess
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import InvalidName, canonicalize_name

from tui2048 import __version__
from tui2048.core.text import Problem, quote
from tui2048.plugin.hooks import PROJECT
from tui2048.plugin.manage.python import running
from tui2048.plugin.sources import DEPENDENCIES

Say = Callable[[str], None]
"""Shows a line of progress."""

_PIP_INSTALL = (
    *("-m", "pip", "install", "--no-user", "--no-input", "--no-color", "--no-warn-conflicts"),
    *("--progress-bar=off", "--disable-pip-version-check", "--root-user-action=ignore"),
)


def install_package(url: str, folder: Path, say: Say) -> str:
    """Fill `folder` with the package at `url` and what it needs. Return the package's name."""
    _pip([url], folder, say, resolve=False)
    package = next(iter(metadata.distributions(path=[str(folder)])), None)
    if package is None:
        raise Problem("pip installed nothing")
    if _is_game(package.name):
        raise Problem("this is the game itself, not a plugin")
    if f"[{PROJECT}]" not in (package.read_text("entry_points.txt") or ""):
        raise Problem(f"{package.name} is not a plugin: it has no {PROJECT} entry point")
    try:
        name = canonicalize_name(package.name, validate=True)
    except InvalidName:
        raise Problem(f"{quote(package.name)} is not a valid package name") from None
    if needs := _needs(package, say):
        _pip(needs, folder / DEPENDENCIES, say, resolve=True)
    return name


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


def _pip(requirements: list[str], target: Path, say: Say, *, resolve: bool) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        tie = _tie_to_stand_in(scratch)
        arguments = [f"--target={target}", f"--constraint={tie}" if resolve else "--no-deps"]
        # This value, oddly, turns isolation off. Then builds fetch nothing and take no constraint.
        if os.environ.get("PIP_NO_BUILD_ISOLATION", "").lower() not in ("0", "false", "no", "off"):
            arguments.append(f"--build-constraint={tie}")
        errors = []
        with running(
            *(*_PIP_INSTALL, *arguments, "--", *requirements),
            scratch=scratch,
            cwd=scratch,  # pip takes a requirement such as `notes.zip` for a file.
            stdout=subprocess.PIPE,
        ) as pip:
            for line in filter(None, map(str.rstrip, pip.stdout or ())):
                say(f"  {line}")
                if line.lower().startswith("error: ") and "for help visit" not in line:
                    errors.append(line.partition(" ")[2])
            if status := pip.wait():
                raise Problem(f"pip failed: {errors[-1] if errors else f'status {status}'}")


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
