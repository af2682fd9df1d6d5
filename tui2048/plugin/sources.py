"""Finding plugins, without running any of them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import metadata, util
from pathlib import Path
from types import SimpleNamespace
from typing import Literal, NamedTuple

from tui2048.plugin.hooks import PROJECT, hookimpl
from tui2048.storage.paths import Paths


class Source(NamedTuple):
    """A plugin that could be loaded."""

    name: str
    kind: Literal["bundled", "pip", "package", "file", "theme"]
    origin: str
    """Where it came from, in words."""
    load: Callable[[], object]
    """Imports it, and returns the object that holds its hooks."""
    path: Path | None = None
    """The file or folder to delete to remove it, if it is in one of our folders."""


def find_sources(paths: Paths) -> list[Source]:
    """Every plugin, in the order that they claim names: bundled, then pip's, then our folders'."""
    # An empty or relative entry of PYTHONPATH means the current directory, which is never trusted.
    search = [entry for entry in sys.path if Path(entry).is_absolute()]
    installed = [
        Source(point.name.lower(), "bundled" if name == PROJECT else "pip", name, point.load)
        for name, point in _entry_points(search)
    ]
    installed.sort(key=lambda source: (source.kind != "bundled", source.name))
    ours = [
        source
        for folder in (paths.plugins, paths.themes)
        for path in _visible(folder)
        if folder == paths.plugins or path.suffix.lower() == ".toml"
        for source in sources_at(path)
    ]
    return installed + ours


def sources_at(path: Path) -> list[Source]:
    """The plugins in a theme file, a Python file, or a folder that a package was installed in."""
    name, suffix = path.stem.lower(), path.suffix.lower()
    if path.is_dir():
        if (path / "__init__.py").is_file():
            return [Source(name, "file", str(path), partial(_run, path / "__init__.py"), path)]
        return [
            Source(point.name.lower(), "package", str(path), partial(_import, path, point), path)
            for _, point in _entry_points([str(path)])
        ]
    if suffix == ".py":
        return [Source(name, "file", str(path), partial(_run, path), path)]
    if suffix == ".toml":
        return [Source(name, "theme", str(path), partial(_theme_plugin, path), path)]
    return []


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError:
        return []


def _entry_points(search: Iterable[str]) -> Iterator[tuple[str, metadata.EntryPoint]]:
    """Our entry points, each with the name of its distribution."""
    seen = set()
    for distribution in metadata.distributions(path=list(search)):
        if f"[{PROJECT}]" not in (distribution.read_text("entry_points.txt") or ""):
            continue
        name = distribution.name
        if name not in seen:
            seen.add(name)
            for point in distribution.entry_points.select(group=PROJECT):
                yield name, point


def _import(folder: Path, point: metadata.EntryPoint) -> object:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # Last, so that its dependencies cannot shadow the game's.
    return point.load()


def _run(file: Path) -> object:
    stem = file.parent.name if file.name == "__init__.py" else file.stem
    name = f"tui2048_file_plugin_{stem.replace('.', '_')}"
    spec = util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file.name} is not a Python module; its name must end in .py")
    sys.modules[name] = module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _theme_plugin(path: Path) -> object:
    return SimpleNamespace(tui2048_themes=hookimpl(lambda: [path]))
