import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tests.support import FIXTURES, SEED, board_after, shown, toml_files
from tui2048.core.text import Problem
from tui2048.play.actions import CONTROLS
from tui2048.play.keymap import Keymap
from tui2048.storage.settings import Settings, load_settings
from tui2048.storage.toml_files import read_toml


def test_format_1_settings_still_read():
    expected = Settings(
        "dark", "5x5", "corner", animation=False, autoplay_speed=8, disabled_plugins=("undo",)
    )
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
    keymap = Keymap(CONTROLS, home / "keys.toml")
    assert keymap.actions["ctrl+c"] == "quit"
    assert all(key.isprintable() and key == key.lower() for key in keymap.actions)


HOSTILE = {
    "number": ("theme = 0x" + "f" * 4000, "64 bits"),
    "decimal": ("theme = " + "9" * 5000, "64 bits"),
    "number in a list": ("left = [[0b" + "1" * 20_000 + "]]", "64 bits"),
    "dotted": ("a" + ".a" * 20_000 + " = 1", "16 levels"),
    "quoted": ("a" + ' . \'#\' .\t"=\\""' * 10_000 + " = 1", "16 levels"),
    "after a string": ('b = """\n\'"""" \n[[a' + ".a" * 20_000 + "]]", "16 levels"),
    "lists": ("left = " + "[" * 200 + "]" * 200, "16 levels"),
    "tables": ("left = " + "{a=" * 9000 + "1" + "}" * 9000, "16 levels"),
    "keys": ("".join(f"k{n}=1\n" for n in range(25_000)), "5,000 values"),
    "dotted keys": ("".join(f"k{n}{'.a' * 14}=1\n" for n in range(7000)), "5,000 values"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_file_gets_one_notice_that_names_the_limit(cli, home, kind):
    content, cause = HOSTILE[kind]
    (home / "themes").mkdir()
    for name in ("settings.toml", "keys.toml", "themes/sea.toml"):
        (home / name).write_text(content)
    assert [cause in line for line in cli().stderr.splitlines()] == [True] * 3


def test_a_file_that_is_wrong_on_every_line_gets_few_notices(cli, home):
    for name in ("settings.toml", "keys.toml"):
        (home / name).write_text("".join(f"k{n}=1\n" for n in range(1020)))
    said = cli().stderr
    assert (len(said.splitlines()), said.count("1,000 more mistakes")) == (42, 2)


@given(st.lists(st.sampled_from(["'", '"', "\\", "#", "\n", ".a" * 20]), max_size=8), st.booleans())
def test_dots_count_in_keys_but_not_in_strings_or_comments(home, parts, multiline):
    table = {"text": "".join(parts)}
    content = tomli_w.dumps(table, multiline_strings=multiline) + f"# {'.a' * 20} '''\n"
    (path := home / "file.toml").write_text(content)
    assert read_toml(path) == table
    path.write_text(content + "a" + ".a" * 20 + " is not even TOML")
    with pytest.raises(Problem, match="16 levels"):
        read_toml(path)
