"""The author's own folder, in which an install builds nothing and leaves nothing."""

import os
import shutil
import stat
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.packs import files_in

_LEFTOVERS = ("*/__pycache__", "*.egg-info", "*/build/lib", "*/build/lib.*", "*/build/bdist.*")
"""setuptools would reuse these, and so bring back files that have been deleted."""
_NOT_SOURCE = ("pyvenv.cfg", "CACHEDIR.TAG")
"""The marks of a virtual environment and of a cache."""


def is_project(folder: Path) -> bool:
    return (folder / "pyproject.toml").is_file() or (folder / "setup.py").is_file()


def means_to_be_code(folder: Path) -> bool:
    """Whether it says that it is a plugin, as a pack of themes with a build script does not."""
    if is_project(folder):
        text = "".join(_text(folder / name) for name in ("pyproject.toml", "setup.py", "setup.cfg"))
        marks = ("entry-points", "entry_points", "poetry.plugins")
        return "tui2048" in text and any(mark in text for mark in marks)
    return (folder / "__init__.py").is_file() and any(
        "hookimpl" in _text(file) for file in files_in(folder, (".py",))
    )


def copy_to_build(folder: Path, scratch: Path) -> Path:
    """A clean copy, among links to its neighbours: a build may read `../README.md` or `.git`."""
    folder = folder.resolve()
    top = next((above for above in folder.parents if (above / ".git").exists()), folder.parent)
    copy = scratch / "copy" / folder.relative_to(top)

    def unwanted(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if _is_unwanted(Path(parent, name), scratch.resolve())]

    try:
        shutil.copytree(folder, copy, symlinks=True, ignore=unwanted)
    except shutil.Error as error:
        raise Problem(f"it cannot be copied: {error.args[0][0][2]}") from None
    for inner, _, _ in os.walk(copy):  # The original may be read-only.
        Path(inner).chmod(stat.S_IRWXU)
    for real, mirror in zip(folder.parents, copy.parents, strict=False):
        with suppress(OSError):
            for neighbour in real.iterdir() if real.is_relative_to(top) else ():
                if not os.path.lexists(mirror / neighbour.name):
                    (mirror / neighbour.name).symlink_to(neighbour)
    return copy


def link_modules(installed: Path, project: Path) -> None:
    """Replace each module in `installed` with a link to its source, whichever tool built it."""
    sources = sorted(files_in(project, (".py",)), key=lambda file: len(file.parts))
    sources = [file for file in sources if "build" not in file.relative_to(project).parts]
    linked = False
    for module in list(installed.glob("[!.]*")):
        # A package is known by one of its files, and a build seldom makes an __init__.py.
        files = (
            [*module.glob("__init__.py"), *module.rglob("*.py")] if module.is_dir() else [module]
        )
        file = next(iter(files), None)
        parts = file.relative_to(installed).parts if file else ()
        if found := next((each for each in sources if each.parts[-len(parts) :] == parts), None):
            shutil.rmtree(module) if module.is_dir() else module.unlink()
            module.symlink_to(found.parents[len(parts) - 1] / module.name)
            linked = True
    if not linked:
        raise Problem(f"{project}: its modules are made by its build, so -e cannot follow them")


def _is_unwanted(path: Path, scratch: Path) -> bool:
    if path == scratch or any(fnmatch(path.as_posix(), pattern) for pattern in _LEFTOVERS):
        return True
    if path.is_symlink() or path.is_file():
        return False
    return not path.is_dir() or any(os.path.lexists(path / mark) for mark in _NOT_SOURCE)


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""
