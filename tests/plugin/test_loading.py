import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.plugin.samples import hook, unpacked, variant, wheel, write
from tui2048.play.actions import CONTROLS, NO_RESULT, Group
from tui2048.play.session import Session
from tui2048.plugin.catalog import RESERVED_ACTIONS
from tui2048.storage.paths import Paths

FAULTS = {
    "syntax": ("def (", "SyntaxError"),
    "missing": ("import no_such_module", "No module named 'no_such_module'"),
    "exits": ("raise SystemExit(4)", "SystemExit: 4"),
    "shouts": ("print('noise')\nraise OSError('\\x1b[2J\\nboom')", "?[2J boom"),
    "raises": (hook("variants", "1 / 0"), "tui2048_variants: ZeroDivisionError"),
    "lazy": (hook("variants", "yield 1 / 0"), "ZeroDivisionError"),
    "endless": (hook("variants", "while True: yield 1"), "over 1000 items"),
    "misspelt": (hook("varients", "return []"), "unknown hook 'tui2048_varients' (known: "),
    "unmarked": ("def tui2048_themes(): return []", "lacks the @hookimpl"),
    "hookless": ("", "implements no hook"),
    "argument": (variant("a").replace("variants()", "variants(game)"), "game"),
    "forgets": (hook("variants", "Variant('b')"), "expected a list, got None"),
    "single": (hook("variants", "return Variant('c')"), "expected a list"),
    "nonsense": (hook("hint_engines", "return [7]"), "list of HintEngine, found 7"),
    "huge": (hook("variants", "return [Variant('d', rows=99)]"), "2 to 16 rows"),
    "wordless": (hook("variants", "return [Variant('e', description=1)]"), "expected text"),
    "keyless": (hook("actions", "return [Action('f', print, ['no key'])]"), "is not a key"),
    "lost": (hook("themes", "return ['/nowhere.toml']"), "/nowhere.toml: no such file"),
    "twin": (variant("TWOS"), "'TWOS' is taken by plugin sizes"),
    "usurper": (hook("actions", "return [Action('quit', print)]"), "taken by the game"),
    "undo": (variant("g"), "undo.py: the plugin name is taken by tui2048"),
}


def notices(done):
    return [line for line in (done.stdout + done.stderr).splitlines() if "plugin " in line]


def test_each_bad_plugin_gets_one_notice_and_the_game_goes_on(cli, home):
    for name, (code, _) in FAULTS.items():
        write(home / f"plugins/{name}.py", code)
    write(home / "plugins/zz_good.py", variant("good"))
    done = cli("--plain", "--variant", "good", "--from", "2 2 0 0" + "/0 0 0 0" * 3, input="a\nu\n")
    for name, (_, cause) in FAULTS.items():
        [notice] = [line for line in notices(done) if f"plugin {name}:" in line]
        assert cause in notice
    assert len(notices(done)) == len(FAULTS)
    assert "Score 4." in done.stdout
    assert "Undo." in done.stdout
    assert "noise" not in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("result", "cause"),
    [("__import__('sys').exit()", "SystemExit"), ("[]", "got []"), ("Move('in')", "'in'")],
)
def test_a_bad_action_gets_one_notice_and_the_game_goes_on(cli, home, result, cause):
    write(home / "plugins/bad.py", hook("actions", f"return [Action('go', lambda _: {result})]"))
    done = cli("--plain", "--from", "2 2/0 0", input="go\ngo\nleft\n")
    [notice] = notices(done)
    assert "plugin bad" in notice
    assert cause in notice
    assert "Score 4." in done.stdout


@pytest.mark.parametrize("code", ["exit()", "input()"])
def test_a_plugin_can_neither_close_nor_read_the_players_input(cli, home, code):
    write(home / "plugins/greedy.py", code)
    assert "Score 4." in cli("--plain", "--from", "2 2/0 0", input="left\n").stdout


def test_dropped_in_files_are_loaded(cli, home):
    write(home / "themes/Sea.TOML", '[tiles]\n2 = "navy"')
    write(home / "plugins/one.py", variant("one"))
    write(home / "plugins/README.txt")
    write(home / "plugins/.one.py.swp.py", "def (")
    done = cli("--plain", "--theme", "sea", "--variant", "one")
    assert "2048: one" in done.stdout
    assert not notices(done)


def test_what_cannot_be_loaded_is_not_passed_over_in_silence(home, listed):
    plugins = home / "plugins"
    write(plugins / "cloned/pyproject.toml")
    dropped = wheel("dropped", "", folder=plugins)
    write(unpacked(plugins / "damaged", "damaged", "") / "damaged-1.dist-info/METADATA")
    old = unpacked(plugins / "old", "old", variant("tide"), plugin="old")
    write(old / ".dependencies/fast-1.dist-info/WHEEL", "Tag: cp39-cp39-linux_x86_64\n")
    rows = listed()
    assert "holds no plugin" in rows["cloned"]["error"]
    assert "holds no plugin" in rows["damaged"]["error"]
    assert "plugins install" in rows[dropped.name]["error"]
    assert "installed for Python 3.9" in rows["old"]["error"]


def test_a_plain_pip_install_is_found(cli, listed, tmp_path, index, monkeypatch):
    site = tmp_path / "site"
    package = wheel("tui2048-sea", variant("tide"))
    subprocess.run([sys.executable, "-m", "pip", "install", "-t", site, package], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))
    row = listed()["sea"]
    assert (row["kind"], row["provides"]["variants"]) == ("pip", ["tide"])
    assert "pip uninstall tui2048-sea" in cli("plugins", "remove", "sea", status=1).stderr


@pytest.mark.parametrize("words", ["--help", "plugins --help", "--plain --no-plugins"])
def test_no_plugin_is_loaded_by(cli, home, words):
    write(home / "plugins/spy.py", "open('loaded', 'w')")
    assert "2048" in cli(*words.split()).stdout
    assert not Path("loaded").exists()


def test_a_game_of_a_plugins_variant_plays_on_without_plugins(cli):
    cli("--plain", "--variant", "3x3", "--from", "2 2 4/0 0 0/0 0 0", input="a\nundo\nredo\n")
    done = cli("--plain", "--no-plugins", input="a\n")
    assert "2048: 3x3" in done.stdout
    assert "4 and 4 into 8" in done.stdout


def test_the_games_newer_actions_give_their_words_and_keys_to_a_plugin(home, cli, monkeypatch):
    newer = [name for name in CONTROLS if name not in RESERVED_ACTIONS]
    actions = f"[Action(name, lambda game, name=name: f'My {{name}}.') for name in {newer}]"
    keyed = "[Action('keyed', lambda game: None, ['y'])]"
    write(home / "plugins/old.py", hook("actions", f"return {actions} + {keyed}"))
    write(home / "keys.toml", "plugins = 'f5'\ngame-plugins = 'f6'")
    played = cli("--plain", input="\n".join([*newer, "game-copy-result"]))
    assert [name for name in newer if f"My {name}." not in played.stdout] == []
    assert NO_RESULT in played.stdout
    assert played.stderr == ""

    monkeypatch.setitem(CONTROLS, "later", CONTROLS["plugins"]._replace(name="later", keys=("y",)))
    with closing(Session(Paths.find())) as session:
        keymap = session.keymap
        offered = CONTROLS.keys() - session.venue.absent
        assert {name: keymap.controls[name].handler for name in offered} == {
            name: CONTROLS[name].handler for name in offered
        }
        assert keymap.control_of("f5").group is Group.PLUGIN
        assert keymap.control_of("f6").name == "plugins"
        assert keymap.control_of("y").name == "keyed"
        assert keymap.problems == []


def test_a_bundled_item_that_is_newer_than_a_plugin_gives_way_to_it(cli, home):
    write(home / "plugins/mine.py", hook("variants", "return [Variant('3x4', 3, 4, goal=64)]"))
    write(home / "themes/menagerie.toml", '[tiles]\n2 = "navy"')
    done = cli("--plain", "--variant", "3x4", "--theme", "menagerie")
    assert "goal 64" in done.stdout
    assert not done.stderr
