"""docs/writing-plugins.md, followed as a reader would."""

import doctest
import inspect
import os
import re
import subprocess
from pathlib import Path

import pytest

import tui2048
from tests.conftest import COMMAND
from tests.plugin.samples import write
from tui2048.plugin import hooks

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs/writing-plugins.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs/plugin-reference.md").read_text(encoding="utf-8")
HOOKS = [name for name in vars(hooks) if name.startswith("tui2048_")]


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S)


def run_console(block):
    """Run each `$` line. The lines below it must be among those that it prints."""
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, *expected = step.splitlines()
        done = subprocess.run(
            command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )
        printed = done.stdout + done.stderr
        assert done.returncode == 0, printed
        assert set(expected) <= set(printed.splitlines()), printed


def test_the_tutorial_works():
    for language, block in blocks(TUTORIAL):
        heading, _, code = block.partition("\n")
        if language == "console":
            run_console(block)
        elif heading.startswith("# from "):
            file = Path(heading.removeprefix("# from "))
            original = (file if file.exists() else ROOT / file).read_text()
            assert all(part in original for part in code.split("\n\n\n")), f"{file} has changed"
        else:
            assert len(code.splitlines()) <= 20
            write(heading.removeprefix("# "), block)


def test_the_reference_examples_work():
    text = "\n".join(block for _, block in blocks(REFERENCE))
    examples = doctest.DocTestParser().get_doctest(text, {}, "reference", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_has_an_example_and_an_entry(hook):
    assert f"def {hook}(" in TUTORIAL
    assert f"| `{hook}` |" in REFERENCE


@pytest.mark.parametrize("name", tui2048.__all__)
def test_every_public_name_is_in_the_reference(name):
    assert re.search(rf"`{name}[`(]", REFERENCE)


@pytest.mark.parametrize(
    "name", ["Action", "Board", "Budget", "HintEngine", "Observer", "Panel", "Theme", "Variant"]
)
def test_every_field_is_in_its_section(name):
    section = REFERENCE.split(f"## `{name}`")[1].split("##")[0]
    fields = inspect.signature(getattr(tui2048, name)).parameters
    assert [field for field in fields if f"`{field}`" not in section] == []
