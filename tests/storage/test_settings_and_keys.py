import tomllib

import pytest
from hypothesis import given

from tests.support import FIXTURES, SEED, board_after, shown, toml_files
from tui2048.play.actions import CONTROLS
from tui2048.play.keymap import Keymap
from tui2048.storage.settings import Settings, load_settings


def test_format_1_settings_still_read():
    expected = Settings("dark", "5x5", "corner", False, 8, ("undo",))
    assert load_settings(FIXTURES / "format-1/settings.toml") == (expected, [])


def test_settings_saved_on_windows_and_typed_loosely(home):
    path = home / "settings.toml"
    path.write_bytes(
        b'\xef\xbb\xbfTheme = "Dark"\r\n\r\nANIMATION = "Off"\r\nautoplay-speed = 2\r\n'
    )
    assert load_settings(path) == (Settings(theme="dark", animation=False, autoplay_speed=2), [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"theme = ", "not valid TOML"),
        ('theme = "dark"'.encode("utf-16"), "save it as UTF-8"),
        (b"#" * 300_000, "limit of 256 KiB"),
    ],
    ids=["syntax", "encoding", "size"],
)
def test_settings_that_do_not_parse_are_reported_and_never_overwritten(cli, home, content, cause):
    (home / "settings.toml").write_bytes(content)
    said = cli("--animation", "off").stderr
    assert cause in said
    assert "settings.toml" in said
    assert (home / "settings.toml").read_bytes() == content


def test_a_wrong_setting_costs_only_itself(cli, home):
    (home / "settings.toml").write_text('theme = "sepia"\nspeed = 3\nautoplay_speed = "fast"\n')
    said = cli("--animation", "off").stderr
    assert "unknown theme 'sepia' (known: classic," in said
    assert "unknown setting 'speed' (known: theme," in said
    assert "autoplay_speed: expected 1 to 64" in said
    saved = tomllib.loads((home / "settings.toml").read_text())
    assert saved == {"theme": "sepia", "speed": 3, "autoplay_speed": "fast", "animation": False}


def test_settings_are_written_through_a_link(cli, home, tmp_path):
    (tmp_path / "dotfile").write_text("")
    (home / "settings.toml").symlink_to(tmp_path / "dotfile")
    cli("--animation", "off")
    assert (tmp_path / "dotfile").read_text() == "animation = false\n"


def test_keys_win_over_defaults_and_reach_a_plugins_action(cli, home):
    content = b'\xef\xbb\xbfLEFT = ["Q", "Left"]\r\nundo = 7\r\n'
    (home / "keys.toml").write_bytes(content)
    done = cli("--seed", SEED, input="q\ns\n7\nu\nhelp\n")
    assert not done.stderr
    assert shown(cli)["board"] == str(board_after("a"))
    assert "left or q: " in done.stdout
    assert "undo or 7: " in done.stdout
    assert (home / "keys.toml").read_bytes() == content


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('lft = "x"', "unknown action 'lft' (known: up, left"),
        ('left = "hyper+x"', "left: 'hyper+x' is not a key: expected one character"),
        ('left = "x"\nright = "x"', "right: 'x' is already left's key"),
        ('left = "ctrl+c"', "already quit's key"),
    ],
)
def test_a_wrong_key_line_names_the_file_and_the_cause(cli, home, line, cause):
    (home / "keys.toml").write_text(line)
    said = cli().stderr
    assert "keys.toml: " in said
    assert cause in said


@given(toml_files(list(vars(Settings()))))
def test_fuzzed_settings_are_usable(home, content):
    (home / "settings.toml").write_bytes(content)
    settings, _ = load_settings(home / "settings.toml")
    assert isinstance(settings.theme, str)
    assert isinstance(settings.animation, bool)
    assert 1 <= settings.autoplay_speed <= 64


@given(toml_files(list(CONTROLS)))
def test_fuzzed_keys_are_usable(home, content):
    (home / "keys.toml").write_bytes(content)
    keymap = Keymap(CONTROLS.values(), home / "keys.toml")
    assert keymap.actions["ctrl+c"] == "quit"
    assert all(key.isprintable() and key == key.lower() for key in keymap.actions)
