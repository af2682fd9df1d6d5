import json
from pathlib import Path

import pytest

from tests.plugin.samples import (
    DIE,
    commit,
    hook,
    project,
    publish,
    tree,
    unpacked,
    variant,
    wheel,
    write,
)

pytestmark = pytest.mark.usefixtures("index")


@pytest.fixture
def pip_log(tmp_path, index, monkeypatch):
    """pip's account of every index page that it opens. A stranger has the game's name there."""
    publish(index, "tui2048", DIE, version="99")
    monkeypatch.setenv("PIP_LOG", str(log := tmp_path / "pip.log"))
    return log


def test_dependencies_are_installed_but_the_game_is_never_looked_up(cli, home, index, pip_log):
    publish(index, "helper", "BEST = 'down'", requires=["tui2048[test]>=0.1"])
    evaluate = "lambda board, budget: {way: way == BEST for way in board.legal_moves}"
    code = "from helper import BEST\n" + hook(
        "hint_engines", f"return [HintEngine('sea', {evaluate})]"
    )
    needs = ["helper", "TUI2048 @ git+file:///nowhere", "tui-2048>=9", "absent; extra == 'dev'"]
    done = cli("plugins", "install", wheel("tui2048-sea", code, requires=needs))
    assert "Successfully installed helper-1" in done.stdout
    assert "it asks for tui-2048>=9" in done.stdout
    assert f"{index}/helper/" in pip_log.read_text()
    assert f"{index}/tui" not in pip_log.read_text()

    assert json.loads(cli("hint", "2 0/0 0", "--engine", "sea", "--json").stdout)["best"] == "down"
    cli("plugins", "remove", "Tui2048_Sea")
    assert not tree(home / "plugins")


def test_a_folder_builds_without_looking_the_game_up(cli, elsewhere, index, pip_log):
    folder = project(elsewhere / "my [sea]; x", "sea", variant("tide"), build_requires=["tui2048"])
    assert "variants: tide" in cli("plugins", "install", folder.name).stdout
    assert f"{index}/tui" not in pip_log.read_text()


def test_a_git_url_upgrades_a_package_and_keeps_nothing_of_it(cli, home, elsewhere):
    folder = unpacked(home / "plugins/sea", "sea", variant("older"), version="0")
    project(elsewhere / "repository/inner", "sea", variant("newer"))
    commit(elsewhere / "repository")
    cli("plugins", "install", f"{elsewhere.as_uri()}/repository#subdirectory=inner")
    assert "2048: newer" in cli("--plain", "--variant", "newer").stdout
    assert [path.name for path in folder.glob("*.dist-info")] == ["sea-1.dist-info"]
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("sea", {"requires": ["absent"]}, "No matching distribution found for absent"),
        ("sea", {"requires": ["picky"]}, "conflicting dependencies"),
        ("sea", {"plugin": None}, "no tui2048 entry point"),
        ("sea", {"module": "json"}, "the module name json is taken"),
        ("tui2048", {}, "the game itself"),
    ],
)
def test_a_failed_upgrade_keeps_the_older_version(cli, home, index, pip_log, name, options, cause):
    publish(index, "picky", "", requires=["tui2048>=9"])
    unpacked(home / "plugins/sea", "sea", variant("older"))
    before = tree(home)
    newer = wheel(name, variant("newer"), version="2", **options)
    assert cause in cli("plugins", "install", newer, status=1).stderr
    assert tree(home) == before
    assert f"{index}/tui" not in pip_log.read_text()


def test_nothing_is_loaded_from_the_current_directory(cli, elsewhere, monkeypatch):
    trap = "open('sprung', 'w')"
    for module in ("pip", "tui2048_undo", "packaging"):
        write(f"{module}.py", trap)
    unpacked(elsewhere, "trap", trap, plugin="trap")
    monkeypatch.setenv("PYTHONPATH", ":.")
    cli("plugins", "install", wheel("sea", variant("tide")))
    assert not cli("--plain", "--variant", "tide").stderr
    assert not Path("sprung").exists()


ELSEWHERE = {
    **dict.fromkeys(("prefix", "target", "root", "python", "requirement", "report"), "/nowhere"),
    **dict.fromkeys(("user", "dry-run", "no-deps", "require-hashes", "quiet"), "yes"),
    "require-virtualenv": "yes",
    "platform": "win32",
    "no-build-isolation": "false",
}


@pytest.mark.parametrize("where", ["global", "install", "variables"])
def test_only_pips_settings_for_finding_packages_apply(cli, elsewhere, index, monkeypatch, where):
    settings = {name: value.replace("/", f"{elsewhere}/") for name, value in ELSEWHERE.items()}
    index = index.with_name("second-index")
    settings["extra-index-url"] = index.as_uri()
    if where == "variables":
        for name, value in settings.items():
            monkeypatch.setenv(f"PIP_{name.upper().replace('-', '_')}", value)
    else:
        del settings["python"]  # With it in a file, pip cannot even list its settings.
        lines = "".join(f"{name} = {value}\n" for name, value in settings.items())
        file = write(elsewhere / "pip.conf", f"[{where}]\n{lines}")
        monkeypatch.setenv("PIP_CONFIG_FILE", str(file))
    publish(index, "tool", "")
    publish(index, "inner", "")
    publish(index, "helper", "import inner", requires=["inner"])
    code = "import helper\n" + variant("tide")
    folder = project(elsewhere / "sea", "sea", code, build_requires=["tool"], requires=["helper"])
    write(folder / "backend.py", "import tool\n" + (folder / "backend.py").read_text())
    said = cli("plugins", "install", folder).stdout
    assert "variants: tide" in said and "Traceback" not in said
    assert not (elsewhere / "nowhere").exists()


def test_without_build_isolation_a_build_fetches_nothing(cli, elsewhere, monkeypatch):
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")
    folder = project(elsewhere / "sea", "sea", variant("tide"), build_requires=["absent"])
    assert "variants: tide" in cli("plugins", "install", folder).stdout


def test_an_older_wheel_is_preferred_to_building_from_source(cli, index):
    publish(index, "helper", "")
    page = index / "helper/index.html"
    source = write(index / "helper/helper-2.tar.gz").name
    write(page, page.read_text() + f'<a href="{source}">{source}</a>')
    package = wheel("sea", variant("tide"), requires=["helper"])
    assert "installed helper-1" in cli("plugins", "install", package).stdout
