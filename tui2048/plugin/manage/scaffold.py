"""Writing a new plugin package from the files in template/, and running a plugin's tests."""

import os
import re
import subprocess
import sys
from pathlib import Path
from string import Template

from tui2048.core.text import Problem, quote
from tui2048.plugin.manage.names import short_name
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths

_TEMPLATES = Path(__file__).with_name("template")
_FILES = {
    "README.md": "README.md.in",
    "pyproject.toml": "pyproject.toml.in",
    "$module/__init__.py": "plugin.py.in",
    "test_$module.py": "test.py.in",
}

_NO_TESTS = 5
_UNITTEST = f"""import unittest
result = unittest.main(None, argv=["unittest"], exit=False).result
raise SystemExit(not result.wasSuccessful() if result.testsRun or result.errors else {_NO_TESTS})"""
"""`python -m unittest`, which before Python 3.12 passes when it finds no test."""


def scaffold(typed: str, paths: Paths) -> str:
    """Write a package in the folder `typed` of the current directory. Return the plugin's name."""
    name = short_name(typed)
    if not re.fullmatch(r"[A-Za-z0-9]+([-_][A-Za-z0-9]+)*", typed) or len(name) > 30:
        raise Problem(
            f"name: expected up to 30 letters, digits and inner hyphens, got {quote(typed)}"
        )
    if any(source.name == name and source.kind == "bundled" for source in find_sources(paths)):
        raise Problem(f"the name {name} is taken by a bundled plugin")
    if os.path.lexists(typed):
        raise Problem(f"{typed} already exists")
    words = {"name": name, "module": f"tui2048_{name.replace('-', '_')}"}
    for target, template in _FILES.items():
        file = Path(typed, Template(target).substitute(words))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(Template((_TEMPLATES / template).read_text()).substitute(words))
    return name


def run_tests(folder: str) -> None:
    """Use the game's own Python. Under pipx or `uv tool`, no other can import the game."""
    status = subprocess.run([sys.executable, "-c", _UNITTEST], cwd=folder, check=False).returncode
    if status == _NO_TESTS:
        raise Problem(f"{folder} has no tests: expected a unittest.TestCase in a file test*.py")
    if status:
        raise Problem(f"the tests in {folder} did not pass")
