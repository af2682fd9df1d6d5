import ast
import json
import re
import subprocess
from hashlib import blake2b
from pathlib import Path

import pytest

import tui2048
from tests.support import played
from tests.terminal import COMMAND
from tui2048.cli import COMMANDS
from tui2048.play.actions import CONTROLS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_and_action_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    assert [name for name in COMMANDS if not re.search(rf"(`|tui2048 ){name}\b", text)] == []
    assert [name for name in CONTROLS if f"`{name}`" not in text] == []


def test_the_plain_mode_example_is_what_it_prints():
    command, _, printed = blocks("playing.md", "console")[0].partition("\n")
    command = command.removeprefix("$ ").replace("tui2048", COMMAND)
    assert subprocess.check_output(command, shell=True, text=True) == printed


def test_the_example_files_are_accepted(cli, home):
    settings, keys = blocks("playing.md", "toml")
    (home / "settings.toml").write_text(settings)
    (home / "keys.toml").write_text(keys)
    (home / "themes").mkdir()
    for number, theme in enumerate(blocks("themes.md", "toml")):
        (home / f"themes/{number}.toml").write_text(theme)
    assert not cli("--theme", "sea").stderr
    assert "Imported" in cli("import", "-", input=blocks("log-format.md", "json")[0]).stdout


def test_the_documented_recipe_gives_the_games_tiles():
    cells = [0] * 16
    for n in (-1, 0):
        digest = blake2b(f"{n}:recipe".encode(), digest_size=16).digest()
        empty = [at for at, value in enumerate(cells) if not value]
        four = int.from_bytes(digest[8:]) < 0.1 * 2**64
        cells[empty[int.from_bytes(digest[:8]) % len(empty)]] = 4 if four else 2
    opening = json.loads(played("", "recipe")[1])["board"]
    assert tui2048.Board.parse(opening).cells == tuple(cells)


def test_bundled_plugins_import_only_public_names():
    for path in (ROOT / "plugins").rglob("*.py"):
        for node in () if "tests" in path.parts else ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "tui2048":
                assert node.module == "tui2048", path
                assert {name.name for name in node.names} <= set(tui2048.__all__), path
