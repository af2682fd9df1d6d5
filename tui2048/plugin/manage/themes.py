"""Staging themes and colour schemes, alone or as a pack."""

import re
import shutil
from pathlib import Path

from tui2048.core.text import Problem
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.loaded import MAX_ITEMS
from tui2048.plugin.manage.names import safe_name, theme_name
from tui2048.plugin.manage.progress import Say, Step
from tui2048.plugin.packs import files_in, theme_files
from tui2048.plugin.sources import PACK, find_sources, sources_at
from tui2048.storage.files import naming, read_limited
from tui2048.storage.paths import Paths
from tui2048.storage.toml_files import MAX_BYTES, first_few
from tui2048.theme.files import read_theme
from tui2048.theme.schemes import scheme_to_theme_toml

SCHEME_SUFFIXES = (".yaml", ".yml")
THEME_SUFFIXES = (".toml", *SCHEME_SUFFIXES)


def stage_theme(file: Path, stage: Path, paths: Paths, *, follow: bool) -> Path:
    """A theme replaces the one of its name, whatever the two files are called."""
    if follow and _is_scheme(file):
        raise Problem("a scheme is converted as it is installed, so -e cannot follow it")
    readable = _as_toml(file, stage)
    staged = stage / _file_name(read_theme(readable).name, paths)
    staged.symlink_to(file) if follow else shutil.copyfile(readable, staged)
    return staged


def pack_files(folder: Path) -> list[Path]:
    """The files in `folder` that are meant as themes or schemes."""
    return theme_files(folder) + list(filter(_has_palette, files_in(folder, SCHEME_SUFFIXES)))


def stage_pack(folder: Path, stage: Path, paths: Paths, say: Say, *, follow: bool) -> Path:
    """Only themes are copied. One that cannot be read costs only itself."""
    files, pack = pack_files(folder), stage / _pack_name(folder, paths)
    if len(files) > MAX_ITEMS:
        raise Problem(f"{folder}: more than the limit of {MAX_ITEMS:,} themes in a pack")
    pack.mkdir()
    if follow:
        if any(map(_is_scheme, files)):
            say("Note: -e follows only .toml themes, so the YAML schemes are left out.")
        (pack / PACK).symlink_to(folder)
        return pack
    say(Step.BUILD)
    (pack / PACK).mkdir()
    problems = []
    for file in files:
        try:
            readable = _as_toml(file, stage)
            name = read_theme(readable).name
            if (copy := pack / PACK / f"{safe_name(name)}.toml").exists():
                raise Problem(f"{file}: the pack already has a theme called {name}")
            shutil.copyfile(readable, copy)
        except Problem as problem:
            problems.append(str(problem).replace(f"{folder}/", ""))
    _tell_left_out(problems, pack, say)
    return pack


def prune_pack(plugin: Plugin, pack: Path, say: Say) -> None:
    """Take out the themes that did not load, such as those whose names are taken."""
    folder = pack / PACK
    _tell_left_out([error.replace(f"{folder}/", "") for error in plugin.errors], pack, say)
    plugin.errors.clear()
    for file in () if folder.is_symlink() else list(folder.iterdir()):
        if ("theme", read_theme(file).name.lower()) not in plugin.provides:
            file.unlink()


def _tell_left_out(problems: list[str], pack: Path, say: Say) -> None:
    for problem in first_few(problems, Path(pack.name)):
        say(f"Left out: {problem.replace(str(pack), pack.name)}")


def _is_scheme(file: Path) -> bool:
    return file.suffix.lower() in SCHEME_SUFFIXES


def _has_palette(file: Path) -> bool:
    try:
        return bool(re.search(rb"(?i)base0[0-9a-f]", read_limited(file, MAX_BYTES)))
    except (Problem, OSError):
        return False


def _as_toml(file: Path, stage: Path) -> Path:
    if not _is_scheme(file):
        with naming(file):
            if not read_limited(file, MAX_BYTES).strip():
                raise Problem("the file is empty")
        return file
    converted = stage / ".schemes" / f"{file.stem}.toml"
    converted.parent.mkdir(exist_ok=True)
    converted.write_text(scheme_to_theme_toml(file), "utf-8")
    return converted


def _file_name(name: str, paths: Paths) -> str:
    for source in find_sources(paths):
        if (
            source.path
            and source.path.parent == paths.themes
            and theme_name(source) == name.lower()
        ):
            return source.path.name
    file = paths.themes / f"{safe_name(name)}.toml"
    if any(map(theme_name, sources_at(file))):
        raise Problem(f"{file} holds another theme; remove or rename it first")
    return file.name


def _pack_name(folder: Path, paths: Paths) -> str:
    """Its folder's name. Many are called `themes`, as a bundled plugin is."""
    taken = {source.name for source in find_sources(paths) if source.kind != "pack"}
    name = safe_name(folder.name)
    return safe_name(f"{folder.parent.name}-{name}") if name in taken else name
