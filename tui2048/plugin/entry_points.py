"""The game's entry points, read from the files that installers write.

`importlib.metadata` reads the same files, but importing it would take a fifth of the game's start.
Reading them afresh costs no more than checking a cache of them would, and cannot be out of date.
"""

import os
from collections.abc import Iterable, Iterator
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tui2048.plugin.hooks import PROJECT


class EntryPoint(NamedTuple):
    distribution: str
    name: str
    value: str
    """`module` or `module:attribute`."""
    file: Path

    @property
    def package(self) -> str:
        """The top-level module or package that it leads into."""
        return self.value.partition(":")[0].partition(".")[0].strip()

    def load(self) -> object:
        module, _, attributes = self.value.partition(":")
        names = filter(None, attributes.strip().split("."))
        return reduce(getattr, names, import_module(module.strip()))


def entry_points(folders: Iterable[str]) -> list[EntryPoint]:
    """Those of the packages in `folders`. Of two copies of a package, the first counts."""
    found: dict[str, list[EntryPoint]] = {}
    for info in _info_folders(folders):
        file = Path(info, "entry_points.txt")
        if declared := _declared(_text(file)):
            distribution = _distribution_name(file.parent)
            points = [EntryPoint(distribution, *pair, file) for pair in declared]
            found.setdefault(distribution, points)
    return [point for distribution, points in found.items() if distribution for point in points]


def _info_folders(folders: Iterable[str]) -> Iterator[str]:
    for folder in folders:
        try:
            names = sorted(os.listdir(folder))  # noqa: PTH208 (a Path for each name is slow)
        except OSError:
            continue
        for name in names:
            if name.lower().endswith((".dist-info", "egg-info")):
                yield f"{folder}/{name}"


def _declared(text: str) -> list[tuple[str, str]]:
    pairs, section = [], ""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1]
        elif section == PROJECT and "=" in line and not line.startswith(("#", ";")):
            name, _, value = line.partition("=")
            pairs.append((name.strip(), value.partition("[")[0].strip()))  # Without its [extras].
    return pairs


def _distribution_name(info: Path) -> str:
    for line in (_text(info / "METADATA") or _text(info / "PKG-INFO")).splitlines():
        if line.lower().startswith("name:"):
            return line.partition(":")[2].strip()
    return ""


def _text(file: Path) -> str:
    try:
        return file.read_bytes().decode(errors="replace")
    except OSError:
        return ""
