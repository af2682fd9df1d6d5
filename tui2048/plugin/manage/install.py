"""Installing a plugin: stage it, check that it loads, and only then swap it in."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.location import EXPECTED, locate
from tui2048.plugin.manage.names import theme_name
from tui2048.plugin.manage.packages import install_package
from tui2048.plugin.manage.pip import Say
from tui2048.plugin.manage.staging import stage_in, swap_in
from tui2048.plugin.manage.survey import Swap, survey
from tui2048.plugin.sources import find_sources, sources_at
from tui2048.storage.files import naming
from tui2048.storage.paths import Paths
from tui2048.theme.files import read_theme


def install(
    source: str, paths: Paths, disabled: Collection[str], own_actions: Collection[str], say: Say
) -> list[Plugin]:
    """Install `source`, in place of any earlier version. Return the plugins that it holds."""
    location = locate(source)
    is_theme = isinstance(location, Path) and location.suffix.lower() == ".toml"
    folder = paths.themes if is_theme else paths.plugins
    with stage_in(folder) as stage:
        staged = _stage(location, stage, paths, say)
        swap = Swap(staged, folder / staged.name)
        _check_replaceable(swap)
        say("Checking that it loads")
        plugins = _check_loads(swap, paths, disabled, own_actions, location)
        if swap.destination.exists():
            say(f"Replacing {swap.destination}")
        swap_in(*swap)
    return plugins


def _stage(location: Path | str, stage: Path, paths: Paths, say: Say) -> Path:
    """Put the plugin in `stage`, under the name that it will keep."""
    if isinstance(location, str):
        return _stage_package(location, stage, say)
    suffix = location.suffix.lower()
    if location.is_dir():
        return _stage_folder(location, stage, paths, say)
    if location.name == "pyproject.toml":
        raise Problem(f"{location}: to install a package, give the folder that this file is in")
    if suffix == ".whl":
        return _stage_package(location.as_uri(), stage, say)
    if suffix not in (".toml", ".py") or not location.is_file():
        raise Problem(f"{location}: expected {EXPECTED}")
    name = _theme_file(location, paths) if suffix == ".toml" else f"{_safe(location.stem)}.py"
    return shutil.copyfile(location, stage / name)


def _stage_folder(folder: Path, stage: Path, paths: Paths, say: Say) -> Path:
    if folder.resolve().is_relative_to(paths.plugins.resolve()):
        raise Problem(f"{folder}: move it out of the plugins folder first")
    if (folder / "pyproject.toml").is_file() or (folder / "setup.py").is_file():
        return _stage_package(folder.as_uri(), stage, say)
    if not (folder / "__init__.py").is_file():
        raise Problem(f"{folder}: not a package: it has no pyproject.toml, setup.py or __init__.py")
    litter = shutil.ignore_patterns(".*", "__pycache__")
    return shutil.copytree(folder, stage / _safe(folder.name), ignore=litter)


def _stage_package(url: str, stage: Path, say: Say) -> Path:
    folder = stage / ".package"
    return folder.rename(stage / install_package(url, folder, say))


def _theme_file(path: Path, paths: Paths) -> str:
    """A theme replaces the one of its name, whatever the two files are called."""
    name = read_theme(path).name
    for source in find_sources(paths):
        if (
            source.path
            and source.path.parent == paths.themes
            and theme_name(source) == name.lower()
        ):
            return source.path.name
    file = paths.themes / f"{_safe(name)}.toml"
    if any(map(theme_name, sources_at(file))):
        raise Problem(f"{file} holds another theme; remove or rename it first")
    return file.name


def _safe(name: str) -> str:
    """A visible file name, which cannot lead out of its folder."""
    return re.sub(r"[^\w .+-]+", "-", name.lower()).strip(" ._-") or "plugin"


def _check_replaceable(swap: Swap) -> None:
    old, new = ({source.kind for source in sources_at(path)} for path in swap[::-1])
    if os.path.lexists(swap.destination) and old != new:
        raise Problem(f"{swap.destination} is in the way; move or remove it first")


def _check_loads(
    swap: Swap,
    paths: Paths,
    disabled: Collection[str],
    own_actions: Collection[str],
    location: Path | str,
) -> list[Plugin]:
    own = {source.name for source in sources_at(swap.staged)}
    found = survey(paths, [name for name in disabled if name not in own], own_actions, swap)
    plugins = [plugin for plugin in found if plugin.source.path == swap.staged]
    # The stage is about to go, so messages name what the player gave.
    given = str(location) if isinstance(location, Path) else swap.staged.name
    for plugin in plugins:
        if plugin.errors:
            with naming(f"plugin {plugin.source.name}"):
                raise Problem("; ".join(plugin.errors).replace(str(swap.staged), given))
    return plugins
