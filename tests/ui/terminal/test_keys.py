import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from tests.support import SEED, board_after, shown
from tui2048.terminal.keys import name_of, parse_key


@pytest.mark.parametrize(
    "typed", ["фыв", "ФЫВ", "фів", "ασδ", "שדג", "شسي", "ㅁㄴㅇ", "ასდ", "ฟหก"]
)
def test_letters_of_other_alphabets_work_in_their_places(launch, typed):
    with launch() as terminal:
        terminal.send(typed)
        terminal.wait_for_board(board_after("asd"))


def test_the_locale_tells_layouts_with_the_same_letters_apart(cli, monkeypatch):
    monkeypatch.delenv("LC_ALL")
    monkeypatch.setenv("LANG", "bg_BG.UTF-8")
    monkeypatch.setenv("PYTHONUTF8", "1")
    cli("--seed", SEED, input="ь\nя\nа\n")
    assert shown(cli)["board"] == str(board_after("asd"))


def test_other_alphabets_work_in_dialogs_and_an_unknown_letter_gets_a_word(launch):
    with launch() as terminal:
        terminal.send("фтн")  # a, n and y
        terminal.send("ճ")
        terminal.wait("The arrow keys always move")
        assert terminal.find("SCORE")
        terminal.send("й")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("amid", ["", "o"], ids=["alone", "amid other keys"])
def test_a_key_with_alt_does_nothing(launch, home, amid):
    with launch() as terminal:
        terminal.send("u")
        terminal.wait("Nothing to undo")
        terminal.send(f"\x1bf\x1bb\x1ba\x1b\x1b[D\x1b[1;3D{amid}")
        terminal.read()
        terminal.send("s")
        terminal.wait_for_board(board_after("s"))
    assert not (home / "settings.toml").exists()


@pytest.mark.parametrize(
    ("key", "sent"),
    [
        ("ctrl+space", "\0"),
        ("shift+f1", "\x1b[1;2P"),
        ("ctrl+f5", "\x1b[15;5~"),
        ("shift+tab", "\x1b[Z"),
    ],
)
def test_a_key_that_is_accepted_fires(launch, home, key, sent):
    (home / "keys.toml").write_text(f'left = "{key}"')
    with launch() as terminal:
        terminal.send(sent)
        terminal.wait_for_board(board_after("a"))


@pytest.mark.parametrize("key", ["ctrl+backspace", "shift+enter", "shift+space", "ctrl+tab"])
def test_a_key_that_terminals_cannot_send_is_refused_with_the_reason(cli, home, key):
    (home / "keys.toml").write_text(f'left = "{key}"')
    assert f"'{key}' cannot be used: terminals send it as " in cli().stderr


def test_our_names_agree_with_textuals_table():
    both = {
        sent: (name_of(sent), keys[0].value)
        for sent, keys in ANSI_SEQUENCES_KEYS.items()
        if isinstance(keys, tuple) and len(keys) == 1 and len(sent) > 1 and name_of(sent)
    }
    differing = {sent: names for sent, names in both.items() if names[0] != names[1]}
    assert len(both) > 100
    # Textual has three of rxvt's keys wrong, and counts function keys with Shift as f13 and up.
    wrong = {sent for sent, names in differing.items() if "f" not in names[1][-3:]}
    assert wrong == {"\x1bOb", "\x1b[7^", "\x1b[8^"}


@given(st.text("\x1b[O;12569~$ABPZa", max_size=7) | st.characters())
def test_any_input_is_nothing_or_a_key_that_can_be_bound(token):
    if name := name_of(token):
        assert name.isprintable()
        assert len(name) == 1 or name.endswith(("+enter", "tab")) or parse_key(name)
