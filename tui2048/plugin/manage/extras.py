"""The plugins that come from the game's own makers, and are installed by name.

Each is a folder of plugins/extras. The game's wheel carries the small ones whole, and of a large
one only its pyproject.toml. No name is ever looked up in an index.
"""

import os
import shutil
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from tui2048.core.text import Problem
from tui2048.plugin.hooks import PROJECT
from tui2048.plugin.manage.names import short_name
from tui2048.plugin.manage.origins import installers_record, local_path

_IN_CHECKOUT = "plugins/extras"
_PACKAGE = Path(__file__).parents[2]
_FOLDER = _PACKAGE / "extras" if (_PACKAGE / "extras").is_dir() else _PACKAGE.parent / _IN_CHECKOUT


class Extra(NamedTuple):
    folder: Path
    project: dict[str, Any]
    """The [project] table of its pyproject.toml."""
    megabytes: int | None
    """What it takes on disk with its dependencies, if it has any."""
    engines: list[str]

    @classmethod
    def read(cls, folder: Path) -> "Extra":
        table = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))
        own = table.get("tool", {}).get(PROJECT, {})
        return cls(folder, table["project"], own.get("megabytes"), own.get("engines", []))

    @property
    def name(self) -> str:
        return short_name(self.project["name"])

    @property
    def code(self) -> Path:
        return self.folder / f"{PROJECT}_{self.name.replace('-', '_')}"

    @property
    def size(self) -> str:
        if self.megabytes:
            return f"{self.megabytes} MB"
        files = (file for file in self.code.rglob("*.*") if file.suffix != ".pyc")
        return f"{sum(file.stat().st_size for file in files) // 1000 + 1} kB"

    @property
    def advice(self) -> str:
        """What to do if it cannot be had from where the game came from."""
        command = f"tui2048 plugins install ./{_IN_CHECKOUT}/{self.folder.name}"
        return f"In a clone of the game's repository, type `{command}`"

    def locate(self) -> Path | str:
        """Here if the game carries it, and else where the game itself came from."""
        if self.code.is_dir():
            return self.folder
        inner = f"{_IN_CHECKOUT}/{self.folder.name}"
        wheel = f"{self.code.name}-{self.project['version']}-py3-none-any.whl"
        url = installers_record(metadata.distribution(PROJECT), inner)
        if url.startswith("git+"):
            return url
        if url.endswith((".whl", ".tar.gz")):
            url = f"{url.rpartition('/')[0]}/{wheel}"
        if url.startswith("http") and url.endswith(wheel):
            return url
        path = local_path(url)
        if path and (path.name == wheel or path.is_dir()) and path.exists():
            return path
        missing = f", and {path} is not there" if path else ""
        raise Problem(f"{self.name} is too large to come with the game{missing}. {self.advice}")

    def unpack(self, folder: Path) -> None:
        """Lay it out as pip would. Its layout is known, so no build tool has to be downloaded."""
        shutil.copytree(
            self.code, folder / self.code.name, ignore=shutil.ignore_patterns("__pycache__")
        )
        project = self.project
        fields = [("Metadata-Version", "2.1"), ("Summary", project["description"])]
        fields += [("Name", project["name"]), ("Version", project["version"])]
        fields += [("Requires-Dist", need) for need in project.get("dependencies", ())]
        points = [f"{name} = {to}\n" for name, to in project["entry-points"][PROJECT].items()]
        (info := folder / f"{self.code.name}-{project['version']}.dist-info").mkdir()
        (info / "METADATA").write_text("".join(f"{k}: {v}\n" for k, v in fields), "utf-8")
        (info / "entry_points.txt").write_text(f"[{PROJECT}]\n{''.join(points)}", "utf-8")


def extras() -> dict[str, Extra]:
    found = (Extra.read(file.parent) for file in sorted(_FOLDER.glob("*/pyproject.toml")))
    return {extra.name: extra for extra in found}


def extra_named(typed: str) -> Extra | None:
    """Its own name always means the extra. Its package's does unless a folder here has it."""
    extra = extras().get(short_name(typed))
    return extra if extra and (typed == extra.name or not os.path.lexists(typed)) else None
