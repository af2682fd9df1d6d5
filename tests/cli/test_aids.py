"""Hints that stay on, and warnings, in plain mode."""

from tests.support import RISKY, SEED, lines, shown

WARNING = "Right: 19% risk of losing. Another move is safer. Right again plays it."


def test_a_risky_move_takes_a_second_word_and_a_safe_one_does_not(cli):
    assert WARNING in cli("--from", RISKY, input="warnings\nright\n").stdout
    assert shown(cli)["moves"] == 0
    assert cli(input="right\nright\n").stdout.count(WARNING) == 1
    assert shown(cli)["moves"] == 1
    assert "risk" not in cli("--from", RISKY, input="down\n").stdout
    assert "risk" not in cli("--from", RISKY, input="warnings\nright\n").stdout


def test_there_is_no_warning_when_no_move_is_safer(cli):
    said = cli("--from", "8 16/0 32", input="warnings\nleft\n").stdout
    assert "risk" not in said and "Game over" in said


def test_turning_one_on_asks_first_where_it_costs_the_standing(cli):
    said = cli("--seed", SEED, input="auto-hints\nno\nleft\n").stdout
    assert "This game becomes assisted" in said and "Hint:" not in said
    assert not shown(cli)["assisted"]
    said = cli(input=lines(["auto-hints", "yes", "down", "auto-hints", "right"])).stdout
    assert said.count("Hint:") == 2
    assert shown(cli)["assisted"]


def test_remembered_switches_wait_in_a_new_or_daily_game(cli, home):
    (home / "settings.toml").write_text("auto_hints = true\nwarnings = true")
    said = cli("--seed", SEED, input=lines(["left", "down", "daily", "left", "down"])).stdout
    assert said.count("Hints and warnings wait") == 2 and "Hint:" not in said
    assert not shown(cli)["assisted"]
    assert cli(input="hint\nright\nup\n").stdout.count("Hint:") > 1


def test_a_plugin_keeps_an_action_of_the_same_name(cli, home):
    (home / "plugins").mkdir()
    (home / "plugins/mine.py").write_text(
        "from tui2048 import *\n@hookimpl\ndef tui2048_actions():\n"
        "    return [Action('warnings', lambda game: 'Mine.')]"
    )
    done = cli("--from", RISKY, input="warnings\ngame-warnings\nright\n")
    assert "Mine." in done.stdout and WARNING in done.stdout and not done.stderr
