import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.conftest import COMMAND
from tests.plugin.samples import DIE, HANG, hook, tree, variant, write


def test_a_theme_is_installed_upgraded_and_removed_by_its_own_name(cli, home):
    cli("plugins", "install", write("v1.toml", 'name = "Sea"'))
    newer = write("v2.TOML", 'name = "Sea"\n[tiles]\n2 = "navy"')
    assert "themes: sea" in cli("plugins", "install", newer).stdout
    assert [file.read_text() for file in (home / "themes").iterdir()] == [newer.read_text()]
    cli("--plain", "--theme", "sea")
    cli("plugins", "remove", "Sea")
    assert not tree(home / "themes")


def test_a_theme_name_cannot_lead_out_of_the_folder(cli, home):
    cli("plugins", "install", write("sly.toml", 'name = "../settings"'))
    assert list(tree(home / "themes")) == [home / "themes/settings.toml"]
    assert not (home / "settings.toml").exists()


def test_a_theme_does_not_overwrite_another_in_a_file_of_its_name(cli, home):
    write(home / "themes/sea.toml", 'name = "mine"')
    before = tree(home)
    assert (
        "another theme" in cli("plugins", "install", write("sea.toml", "[tiles]"), status=1).stderr
    )
    assert tree(home) == before


def test_a_file_upgrades_even_with_the_same_size_and_time(cli, home):
    for name in ("one", "two"):
        cli("plugins", "install", write("odd $(name).py", variant(name)))
        os.utime(home / "plugins/odd -name.py", (0, 0))
        assert f"2048: {name}" in cli("--plain", "--variant", name).stdout


def test_a_folder_of_modules_needs_no_packaging(cli):
    write("sea/hooks.py", variant("tide"))
    write("sea/__init__.py", "from .hooks import tui2048_variants")
    assert "variants: tide" in cli("plugins", "install", "sea/").stdout


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("sea.py", DIE, "ended the process with status 3"),
        ("sea.py", variant("twos"), "'twos' is taken by plugin sizes"),
        ("undo.py", variant("tide"), "elsewhere/undo.py: the plugin name is taken"),
        ("reef.toml", '[tiles]\n2 = "wet"', "elsewhere/reef.toml: tiles.2: expected a colour"),
        ("reef.toml", 'extends = "nil"', "elsewhere/reef.toml: extends: unknown theme"),
        ("notes.txt", "", "expected a .toml theme"),
    ],
)
def test_a_failed_install_says_why_and_changes_nothing(cli, home, file, text, cause):
    write(home / "plugins/sea.py", variant("older"))
    before = tree(home)
    [line] = cli("plugins", "install", write(file, text), status=1).stderr.splitlines()
    assert cause in line
    assert tree(home) == before


def test_a_plugin_that_hangs_is_not_installed(cli, home, monkeypatch):
    monkeypatch.setenv("TUI2048_LOAD_SECONDS", "2")
    assert "took over 2 s" in cli("plugins", "install", write("a.py", HANG), status=1).stderr
    assert not tree(home)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_install_keeps_the_older_version(home, number):
    write(home / "plugins/sea.py", variant("older"))
    before = tree(home)
    os.mkfifo("loading")
    write("sea.py", f"import os\nopen('loading', 'w').write(str(os.getpid()))\n{HANG}")
    with subprocess.Popen(
        [COMMAND, "plugins", "install", "sea.py"],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # In case of nohup.
    ) as process:
        checker = int(Path("loading").read_text())
        process.send_signal(number)
    assert process.returncode == 130
    assert tree(home) == before
    with pytest.raises(ProcessLookupError):
        os.kill(checker, 0)


def test_an_install_is_not_held_up_by_other_plugins_and_sweeps_abandoned_ones(cli, home):
    write(home / "plugins/fatal.py", DIE)
    abandoned = write(home / "plugins/.staging-old/half.py").parent
    os.utime(abandoned, (0, 0))
    code = hook("themes", "return [Theme('deep', extends='sea')]")
    write(home / "themes/sea.toml")
    assert "themes: deep" in cli("plugins", "install", write("deep.py", code)).stdout
    assert not abandoned.exists()


def test_a_project_in_the_plugins_folder_is_not_replaced_by_its_own_build(cli, home):
    folder = write(home / "plugins/sea/pyproject.toml").parent
    assert "move it out" in cli("plugins", "install", folder, status=1).stderr
    assert (folder / "pyproject.toml").exists()


def test_an_empty_download_does_not_replace_a_theme(cli, home):
    cli("plugins", "install", write("sea.toml", 'extends = "dark"'))
    assert "the file is empty" in cli("plugins", "install", write("sea.toml"), status=1).stderr
    assert "dark" in (home / "themes/sea.toml").read_text()
