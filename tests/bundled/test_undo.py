import pytest

from tests.support import SEED, lines, shown


def test_the_limit_is_for_each_game_outlasts_a_restart_and_leaves_redo_free(cli, home):
    (home / "settings.toml").write_text("[plugins.undo]\nlimit = 2")
    assert "1 undo left." in cli("--plain", "--seed", SEED, input=lines("asdur")).stdout
    printed = cli("--plain", input=lines("uu")).stdout
    assert "0 undos left." in printed and "No undos left." in printed
    assert shown(cli)["moves"] == 2
    assert "Redo." in cli("--plain", input="r\n").stdout
    assert "1 undo left." in cli("--plain", "--seed", "other", input=lines("asdu")).stdout


@pytest.mark.parametrize("value", ["-1", "true", "1.5", "'two'"])
def test_a_wrong_limit_is_named_and_undo_still_works(cli, home, value):
    (home / "settings.toml").write_text(f"[plugins.undo]\nlimit = {value}")
    done = cli("--plain", "--seed", SEED, input=lines("au"))
    assert "[plugins.undo]: limit: expected a whole number" in done.stderr
    assert value in done.stderr.lower() and "Undo." in done.stdout
