"""Settings, data folders, taking over an action, and what an author is told of a fault."""

import os
import subprocess
import sys
import tomllib

import pytest

from tests.plugin.samples import TOOLS, hook, write
from tests.support import SEED, lines
from tests.terminal import COMMAND, Terminal
from tui2048 import Action, HintEngine, Jump, Moved, testing

PLAY = ("--plain", "--from", "2 2/0 0")
DEBUG = {"TUI2048_DEBUG": "1"}
LOUD = """import os, json
from tui2048 import *

def run(game):
    print("from the plugin")
    os.system("echo from its child >&2")
    json.loads("{")

@hookimpl
def tui2048_actions():
    return [Action("go", run, keys="y")]
"""


def test_settings_reach_every_process_and_outlast_a_rewrite(cli, home):
    write(
        home / "settings.toml", '[plugins.Sea]\nBest-Move = "right"\nx = 1\n[plugins.gone]\na = [1]'
    )
    body = """best = context.setting("best_move", "left")
    (context.data_folder / "note").write_text(best)
    return [HintEngine("sea", lambda board, budget: best)]"""
    write(home / "plugins/sea.py", hook("hint_engines", body).replace("s():", "s(context):"))
    before = tomllib.loads((home / "settings.toml").read_text())
    done = cli(*PLAY, "--engine", "sea", input="animation\nhint\n")
    assert "Hint: right." in done.stdout
    assert "[plugins.sea]: unknown setting 'x' (known: best_move)" in done.stderr
    assert tomllib.loads((home / "settings.toml").read_text()) == before | {"animation": False}
    assert (home / "plugin-data/sea/note").read_text() == "right"


@pytest.mark.parametrize("text", ["plugins = 3", "[plugins]\nundo = 3"])
def test_settings_that_are_no_table_get_a_notice(cli, home, text):
    write(home / "settings.toml", text)
    done = cli(*PLAY, input="left\nundo\n")
    assert "Undo." in done.stdout and "got 3" in done.stderr


def test_one_bundled_action_is_taken_over_and_the_rest_stay(cli, home):
    mine = "return [Action('undo', lambda game: (Jump(0), 'Mine.'), replaces=True)]"
    write(home / "plugins/first.py", hook("actions", mine))
    write(home / "plugins/second.py", hook("actions", mine))
    write(home / "plugins/third.py", hook("actions", "return [Action('redo', print)]"))
    done = cli(*PLAY, input=lines("aur"))
    assert "Undo.\nMine.\n" in done.stdout and "Redo." in done.stdout
    second, third = done.stderr.splitlines()
    assert "taken by plugin first" in second and "replaces=True" in third


def test_a_line_is_not_shown_for_a_command_that_is_refused(cli, home):
    write(
        home / "plugins/a.py", hook("actions", "return [Action('go', lambda _: (Jump(9), 'Hi'))]")
    )
    printed = cli(*PLAY, input="go\n").stdout
    assert "no position 9" in printed and "Hi" not in printed


def test_a_key_that_terminals_cannot_send_costs_only_that_key(cli):
    action = "Action('go', lambda game: 'Gone.', keys=['shift+enter', 'y'])"
    cli("plugins", "install", write("old.py", hook("actions", f"return [{action}]")))
    done = cli(*PLAY, input="y\n")
    assert "Gone." in done.stdout and "'shift+enter' cannot be used" in done.stderr


def test_every_error_names_the_file_and_line(cli, home):
    faults = {
        "syntax": ("\n\ndef (:", 3),
        "imports": ("\nimport no_such_module", 2),
        "library": ("import json\n\njson.loads('{')", 3),
        "crashes": (TOOLS + "segfault()", TOOLS.splitlines().index("    ctypes.string_at(0)") + 1),
        "item": (hook("variants", "return [Variant('')]"), 5),
        "answer": (hook("variants", "return 5"), 3),
        "misspelt": (hook("variant", "return []"), 3),
        "taken": (hook("variants", "return [Variant('classic')]"), 3),
        "action": (hook("actions", "return [Action('go', lambda game: 5)]"), 5),
    }
    for name, (code, _) in faults.items():
        write(home / f"plugins/{name}.py", code)
    told = cli(*PLAY, input="go\n").stderr
    assert [name for name, (_, line) in faults.items() if f"({name}.py:{line})" not in told] == []


def test_debugging_shows_the_traceback_and_what_was_printed(cli, home):
    write(home / "plugins/loud.py", LOUD)
    assert "from" not in cli(*PLAY, input="go\n").stderr
    done = subprocess.run(
        [COMMAND, *PLAY], input="go\n", capture_output=True, text=True, env=os.environ | DEBUG
    )
    assert done.stderr.startswith("from the plugin\nfrom its child\nTraceback")
    assert "from" not in done.stdout


def test_under_the_full_screen_it_goes_to_a_log(home):
    write(home / "plugins/loud.py", LOUD)
    with Terminal([COMMAND, "--seed", SEED], env=DEBUG) as terminal:
        terminal.wait("Quit")
        terminal.send("y")
        terminal.wait("Go failed.")
        terminal.send("q")
        terminal.wait_for_exit()
    log = home / "cache/debug.log"
    assert str(log).encode() in terminal.output and b"from the" not in terminal.output
    assert log.read_text().startswith("from the plugin\nfrom its child\nTraceback")


def test_the_scaffold_passes_its_tests_and_strict_mypy(cli):
    cli("plugins", "new", "comet")
    assert "Ran 2 tests" in cli("plugins", "test", "comet", env=os.environ | {"PATH": ""}).stderr
    write("comet/test_more.py", "assert False")
    assert subprocess.run([COMMAND, "plugins", "test", "comet"], capture_output=True).returncode
    pytest.importorskip("mypy")
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "."], cwd="comet", check=True)


def test_the_testing_module_plays_by_the_games_rules(tmp_path):
    game = testing.Game("2 2/0 0")
    opening = game.view
    game.wait(7)
    assert isinstance(game.play("left"), Moved)
    assert (game.view.score, game.view.elapsed, game.view.assisted) == (4, 7, False)
    assert opening.children(0) == [] and game.view.id == opening.id
    assert game.act(Action("back", lambda game: (Jump(0), "Back."))) == "Back."
    assert (game.view.jumps, game.view.assisted) == (1, True)
    with pytest.raises(ValueError, match="nothing can move up"):
        game.play("up")
    with pytest.raises(ValueError, match="not a legal move"):
        testing.best_move(HintEngine("up", lambda board, budget: "up"), "2 2/0 0")
    assert testing.budget(0).expired
    context = testing.context(tmp_path, {"size": True})
    assert context.setting("size", 3) == 3
    assert context.problems == ["size: expected a whole number, got True"]


def test_tests_that_never_ran_do_not_pass(cli):
    write("mine/test_it.py", "def test_it(): assert False")
    assert "has no tests" in cli("plugins", "test", "mine", status=1).stderr


def test_an_undeclared_library_is_refused_with_the_way_to_declare_it(cli):
    refusal = cli("plugins", "install", write("needy.py", "import absent"), status=1).stderr
    assert "No module named 'absent' (needy.py:1); a single file lists" in refusal


@pytest.mark.parametrize(
    ("table", "meant"),
    [("undoo", "undo"), ("tui2048-undo", "undo"), ("Moves_and_Time", None), ("removed", None)],
)
def test_a_misspelt_table_of_settings_gets_a_notice(cli, home, table, meant):
    write(home / "settings.toml", f"[plugins.{table}]\ntick = true")
    said = cli(*PLAY).stderr
    assert said.endswith(f"did you mean [plugins.{meant}]?\n") if meant else not said
