"""Finding plugins, without running any of them."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib import util
from pathlib import Path
from typing import Literal, NamedTuple, NoReturn

from tui2048.core.text import Problem, clean
from tui2048.plugin.entry_points import EntryPoint, entry_points
from tui2048.plugin.hooks import PROJECT
from tui2048.storage.files import reason
from tui2048.storage.paths import Paths

DEPENDENCIES = ".dependencies"
"""The folder, inside an installed package's own, that holds the packages that it needs."""

PACK = "theme-files"
"""The folder, inside a pack's own, that holds its themes."""


class Source(NamedTuple):
    """A plugin that could be loaded."""

    name: str
    kind: Literal["bundled", "pip", "package", "file", "theme", "pack", "unknown"]
    origin: str
    """Its path, or else the name of its distribution."""
    load: Callable[[], object] = object
    """Imports it, and returns the object that holds its hooks. A theme file or pack has none."""
    path: Path | None = None
    """The file or folder to delete to remove it, if it is in one of our folders."""
    entry_point: EntryPoint | None = None

    @property
    def runs_apart(self) -> bool:
        """Whether it has code other than the game's own, which needs a process to itself."""
        return self.kind in ("pip", "package", "file")


def find_sources(paths: Paths) -> list[Source]:
    """Every plugin, in the order that they claim names: bundled, then pip's, then our folders'."""
    installed = list(map(_installed, entry_points(trusted_path())))
    installed.sort(key=lambda source: (source.kind != "bundled", source.name))
    ours = [*_visible(paths.plugins), *loose_themes(paths)]
    return installed + [source for path in ours for source in sources_at(path)]


def loose_themes(paths: Paths) -> list[Path]:
    """The theme files in the themes folder."""
    return [path for path in _visible(paths.themes) if path.suffix.lower() == ".toml"]


def sources_at(path: Path) -> list[Source]:
    """The plugins in a theme file, a Python file, or a folder that a package was installed in."""
    name, suffix, origin = _name(path.stem), path.suffix.lower(), str(path)
    try:
        if path.is_dir():
            return _sources_in(path)
        if path.is_symlink() and not path.exists():
            return [_unknown(path, f"it leads to {path.readlink()}, which is gone", name)]
    except OSError as error:
        return [_unknown(path, reason(error))]
    if suffix == ".py":
        return [Source(name, "file", origin, partial(_run, path), path)]
    if suffix == ".toml":
        return [Source(name, "theme", origin, path=path)]
    if suffix == ".whl":
        return [_unknown(path, "move it elsewhere and give it to `tui2048 plugins install`")]
    return []


def trusted_path() -> list[str]:
    """`sys.path` without the current directory, which an empty entry of PYTHONPATH puts there."""
    # By now Python has made them absolute.
    local = {os.path.normpath(path.absolute()) for path in _python_path() if not path.is_absolute()}
    local.discard(str(Path(__file__).parents[2]))  # The game itself runs from there.
    return [entry for entry in sys.path if Path(entry).is_absolute() and entry not in local]


def trusted_environment() -> dict[str, str]:
    """The environment in which a `python -P` imports nothing from the current directory."""
    entries = (str(path) for path in _python_path() if path.is_absolute())
    return os.environ | {"PYTHONPATH": os.pathsep.join(entries)}


def refuse(message: str) -> NoReturn:
    """The `load` of a source that is known to be unusable."""
    raise Problem(message)


def _python_path() -> list[Path]:
    variable = os.environ.get("PYTHONPATH")
    return [Path(entry) for entry in variable.split(os.pathsep)] if variable else []


def _name(written: str) -> str:
    """A plugin's name, in a form that can be shown, typed and kept in the settings."""
    return clean(written).strip().lower()


def _installed(point: EntryPoint) -> Source:
    source = Source(_name(point.name), "pip", point.distribution, point.load, entry_point=point)
    return source._replace(kind="bundled") if point.distribution == PROJECT else source


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError:
        return []


def _sources_in(folder: Path) -> list[Source]:
    if (file := folder / "__init__.py").is_file():
        return [Source(_name(folder.name), "file", str(folder), partial(_run, file), folder)]
    if folder.suffix == ".py" and os.path.lexists(file := folder / folder.name):
        load = partial(_run, file, folder / DEPENDENCIES)
        return [Source(_name(folder.stem), "file", str(folder), load, folder)]
    if os.path.lexists(folder / PACK):
        return [Source(_name(folder.name), "pack", str(folder), path=folder)]
    found = [
        Source(
            _name(point.name),
            "package",
            str(folder),
            partial(_import, folder, point),
            folder,
            point,
        )
        for point in entry_points([str(folder)])
    ]
    advice = "if it is a project, move it elsewhere and give it to `tui2048 plugins install`"
    return found or [_unknown(folder, f"the folder holds no plugin; {advice}")]


def _unknown(path: Path, why: str, name: str = "") -> Source:
    load = partial(refuse, f"{path}: {why}")
    return Source(name or _name(path.name), "unknown", str(path), load, path)


def _import(folder: Path, point: EntryPoint) -> object:
    _import_from(folder, folder / DEPENDENCIES)
    if (spec := util.find_spec(point.package)) and spec.origin:
        file = Path(spec.origin)
        if not file.is_relative_to(folder):
            raise Problem(f"the module name {point.package} is taken by {file}")
    return point.load()


def _import_from(*places: Path) -> None:
    for place in places:
        _check_python(place)
        if str(place) not in sys.path:
            sys.path.append(str(place))  # Last, so that it cannot shadow the game's libraries.


def _check_python(place: Path) -> None:
    """Compiled code fits one version of Python. Anything else carries over to the next."""
    running = f"3.{sys.version_info.minor}"
    for wheel in place.glob("*.dist-info/WHEEL"):
        fits = [f"3.{n}" for n in re.findall(r"Tag: cp3(\d+)-cp", wheel.read_text("utf-8"))]
        if fits and running not in fits:
            raise Problem(
                f"it was installed for Python {fits[0]}, and this is {running}; install it again"
            )


def _run(file: Path, *dependencies: Path) -> object:
    _import_from(*dependencies)
    stem = file.parent.name if file.name == "__init__.py" else file.stem
    name = f"tui2048_file_plugin_{stem.replace('.', '_')}"
    spec = util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise Problem(f"{file.name} is not a Python module; its name must end in .py")
    sys.modules[name] = module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
