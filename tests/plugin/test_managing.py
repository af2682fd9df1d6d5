import pytest

from tests.plugin.samples import DIE, HANG, tree, variant, write


def test_list_shows_what_each_provides_its_origin_and_its_error(cli, home):
    good = write(home / "plugins/good.py", variant("tide"))
    write(home / "plugins/fatal.py", DIE)
    write(home / "plugins/\x1b[2J.py", "1 / 0")
    write(home / "settings.toml", 'disabled_plugins = ["sizes"]')
    shown = cli("plugins").stdout
    assert "undo (bundled)\n  actions: undo, redo\n" in shown
    assert "sizes (bundled)\n  disabled\n" in shown
    assert f"good (file: {good})\n  variants: tide\n" in shown
    assert "fatal.py)\n  error: loading it ended the process with status 3\n" in shown
    assert "?[2J.py)\n  error: ZeroDivisionError" in shown
    assert cli("plugins", "remove", "?[2j").stdout == "Removed ?[2j.\n"


def test_a_plugin_that_hangs_can_be_disabled_and_removed(cli, home):
    write(home / "plugins/stuck.py", HANG)
    cli("plugins", "disable", "Stuck.py")
    assert "Score 0." in cli("--plain").stdout
    cli("plugins", "remove", "stuck")
    assert not tree(home / "plugins")
    assert "stuck" not in (home / "settings.toml").read_text()


def test_a_bundled_plugin_can_only_be_switched_off_and_on(cli, home):
    write(home / "settings.toml", "animation = false")
    assert "plugins disable sizes" in cli("plugins", "remove", "sizes", status=1).stderr
    cli("plugins", "disable", "sizes")
    assert "unknown variant" in cli("--plain", "--variant", "5x5", status=1).stderr
    cli("plugins", "enable", "sizes")
    assert "2048: 5x5" in cli("--plain", "--variant", "5x5").stdout
    assert "animation = false" in (home / "settings.toml").read_text()


def test_installing_a_disabled_plugin_checks_it_and_says_that_it_is_off(cli, home):
    write(home / "settings.toml", 'disabled_plugins = ["sea"]')
    shown = cli("plugins", "install", write("sea.py", variant("tide"))).stdout
    assert "variants: tide" in shown
    assert "still disabled" in shown


def test_settings_that_do_not_parse_are_kept(cli, home):
    settings = write(home / "settings.toml", "theme = ")
    assert "not valid TOML" in cli("plugins", "disable", "undo", status=1).stderr
    assert settings.read_text() == "theme = "


def test_of_two_with_one_name_the_player_picks(cli, home):
    code, theme = write(home / "plugins/sea.py"), write(home / "themes/sea.toml")
    assert f"{code}, {theme}" in cli("plugins", "remove", "sea", status=1).stderr
    cli("plugins", "remove", "sea.toml")
    assert (code.exists(), theme.exists()) == (True, False)


def test_a_theme_file_answers_to_the_name_of_its_theme(cli, home):
    file = write(home / "themes/download.toml", 'name = "Deep Sea"')
    cli("plugins", "remove", "deep sea")
    assert not file.exists()


def test_removing_a_link_keeps_what_it_points_at(cli, home, elsewhere):
    module = write(elsewhere / "work/__init__.py", variant("tide"))
    (home / "plugins").mkdir()
    (home / "plugins/work").symlink_to(module.parent)
    cli("plugins", "remove", "work")
    assert module.exists()
    assert not tree(home / "plugins")


@pytest.mark.parametrize("name", ["..", "../settings.toml", ""])
def test_an_unknown_name_lists_the_known_ones(cli, home, name):
    write(home / "plugins/sea.py")
    write(home / "settings.toml")
    before = tree(home)
    assert "undo, sea)" in cli("plugins", "remove", name, status=1).stderr
    assert tree(home) == before


@pytest.mark.parametrize("name", ["../out", 'a"b', "x" * 31, "tui2048-undo", "taken"])
def test_new_refuses_a_name_that_would_not_work(cli, tmp_path, name):
    write("taken/notes.txt")
    before = tree(tmp_path)
    assert len(cli("plugins", "new", name, status=1).stderr.splitlines()) == 1
    assert tree(tmp_path) == before
