"""Staging a single Python file, with the dependencies that it declares as PEP 723 describes."""

import platform
import re
import shutil
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

from tui2048.core.text import Problem, quote
from tui2048.plugin.manage.names import safe_name
from tui2048.plugin.manage.packages import Packages
from tui2048.storage.files import naming


def stage_script(file: Path, stage: Path, packages: Packages, *, follow: bool) -> Path:
    """One with dependencies goes with them into a folder, which takes the file's name."""
    staged = script = stage / f"{safe_name(file.stem)}.py"
    with naming(file):
        needs = packages.needed(dependencies(file.read_text("utf-8-sig", errors="replace")))
    if needs:
        staged.mkdir()
        script = staged / staged.name
        packages.install_needs(needs, staged)
    script.symlink_to(file) if follow else shutil.copyfile(file, script)
    return staged


def dependencies(code: str) -> list[str]:
    try:
        table = tomllib.loads(_block(code))
        python = SpecifierSet(str(table.get("requires-python", "")))
    except (ValueError, RecursionError) as error:
        raise Problem(f"in its `# /// script` block: {error}") from None
    if not python.contains(running := platform.python_version(), prereleases=True):
        raise Problem(f"it needs Python {python}, and this is {running}")
    listed = table.get("dependencies", [])
    if not (isinstance(listed, list) and all(isinstance(need, str) for need in listed)):
        raise Problem(f"dependencies: expected a list of names in quotes, got {quote(listed)}")
    return listed


def _block(code: str) -> str:
    """The TOML between `# /// script` and `# ///`, if there is any."""
    if not (comments := re.search(r"(?m)^# /// script[ \t]*\n((?:#.*\n?)*)", code)):
        return ""
    lines = [line.removeprefix("#").strip() for line in comments[1].splitlines()]
    if "///" not in lines:
        raise Problem("it does not end with `# ///`")
    return "\n".join(lines[: lines.index("///")])
