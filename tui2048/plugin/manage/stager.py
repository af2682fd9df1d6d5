"""Telling what kind of thing is being installed, and staging it in that kind's way."""

import shutil
from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import Problem
from tui2048.plugin.manage.extras import Extra
from tui2048.plugin.manage.location import EXPECTED
from tui2048.plugin.manage.names import safe_name
from tui2048.plugin.manage.packages import Packages
from tui2048.plugin.manage.progress import Say
from tui2048.plugin.manage.projects import copy_to_build, is_project, link_modules, means_to_be_code
from tui2048.plugin.manage.scripts import stage_script
from tui2048.plugin.manage.themes import THEME_SUFFIXES, pack_files, stage_pack, stage_theme
from tui2048.storage.paths import Paths


def is_theme_file(path: Path) -> bool:
    return path.suffix.lower() in THEME_SUFFIXES and path.is_file()


class Stager(NamedTuple):
    folder: Path
    scratch: Path
    paths: Paths
    say: Say
    follow: bool
    is_extra: bool

    def stage(self, location: Path | str) -> Path:
        """Put the plugin in `folder`, under the name that it will keep."""
        if isinstance(location, str):
            return self._package(location)
        if location.is_dir():
            return self._folder(location)
        if location.name == "pyproject.toml":
            raise Problem(f"{location}: to install a package, give the folder that this file is in")
        if is_theme_file(location):
            return stage_theme(location, self.folder, self.paths, follow=self.follow)
        if location.suffix.lower() == ".whl":
            return self._package(location.as_uri())
        if location.suffix.lower() != ".py" or not location.is_file():
            raise Problem(f"{location}: expected {EXPECTED}")
        packages = Packages(self.scratch, self.say)
        return stage_script(location, self.folder, packages, follow=self.follow)

    def _folder(self, source: Path) -> Path:
        if not means_to_be_code(source) and pack_files(source):
            return stage_pack(source, self.folder, self.paths, self.say, follow=self.follow)
        if is_project(source):
            return self._package(source)
        if not (source / "__init__.py").is_file():
            raise Problem(
                f"{source.name}: it has no themes, and no pyproject.toml, setup.py or __init__.py"
            )
        staged = self.folder / safe_name(source.name)
        if self.follow:
            staged.symlink_to(source)
        else:
            shutil.copytree(source, staged, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        return staged

    def _package(self, source: Path | str) -> Path:
        """`source` is a project's folder or a wheel's URL."""
        packages, staged = Packages(self.scratch, self.say), self.folder / ".package"
        if isinstance(source, str):
            packages.build(source, staged)
        elif self.is_extra:
            Extra.read(source).unpack(staged)
        else:
            packages.build(copy_to_build(source, self.scratch).as_uri(), staged)
        staged = packages.complete(staged)
        if self.follow and isinstance(source, Path):
            link_modules(staged, source)
        return staged
