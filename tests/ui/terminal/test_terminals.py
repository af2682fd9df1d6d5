"""Terminals that differ from xterm as it comes."""

import os
import re
import sys
from base64 import b64decode
from itertools import cycle
from unicodedata import east_asian_width

import pytest

from tests.support import RISKY, SEED, board_after, circling, played, shown, store
from tests.terminal import COMMAND, PING, PONG, Terminal

HELD_AT_TEXTUAL = """
import sys
from tui2048.cli import main

class Gate:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            open(sys.argv[2]).read()

sys.meta_path.insert(0, Gate())
raise SystemExit(main(sys.argv[3:]))
"""


@pytest.fixture
def held(tmp_path):
    """Start the game, and hold it as it begins to import a module until `release` is called."""
    os.mkfifo(gate := tmp_path / "gate")

    def start(module, *arguments, **options):
        command = [sys.executable, "-c", HELD_AT_TEXTUAL, module, gate, *arguments]
        terminal = Terminal(command, **options)
        terminal.release = lambda: gate.write_text("")
        return terminal

    return start


@pytest.mark.parametrize("size", [(80, 24), (40, 20), (120, 40), (80, 12), (20, 8)], ids=str)
@pytest.mark.parametrize("env", [{}, {"COLORTERM": "truecolor"}, {"NO_COLOR": "1"}], ids=str)
def test_the_board_shows_before_textual_is_imported_and_the_app_changes_nothing(
    held, home, size, env
):
    store(home, played(circling(30))[1])
    with held("textual", size=size, env=env) as terminal:
        terminal.wait(lambda: "SCORE" in terminal.text or "too small" in terminal.text)
        while terminal.read():
            pass
        sent, before = len(terminal.output), terminal.text
        terminal.release()
        terminal.wait_for_frame()
        terminal.send("q")
        terminal.wait(lambda: b"\x1b[?1049l" in terminal.output)
        since = terminal.output[sent:].partition(b"\x1b[0m\x1b[H")[0]
        drawn = re.sub(rb"\x1b\[[\d;]*[A-Za-z]|\x08", b"", since).decode()
        assert drawn == "▄" + before.splitlines()[1][:2]  # The test of its width, and the repair.


def test_moves_typed_during_the_start_are_shown_at_once_and_the_rest_follows_in_order(held):
    with held("asyncio", "--seed", SEED) as terminal:
        terminal.wait("Quit")
        terminal.send("a\x1b[Budw")
        terminal.release()
        terminal.wait_for_board(board_after("adw"))


@pytest.mark.parametrize("module", ["asyncio", "textual.app"])
def test_moves_typed_during_the_start_stop_at_a_warning(held, home, cli, module):
    (home / "settings.toml").write_text("warnings = true")
    with held(module, "--from", RISKY) as terminal:
        terminal.wait("Quit")
        terminal.send("d" * 99 + "sm")
        terminal.release()
        terminal.wait("Warnings: on")
        assert shown(cli)["moves"] == 0
        terminal.send("md")
        terminal.wait(lambda: shown(cli)["moves"] == 1)


def test_a_move_needs_no_textual(held):
    with held("textual", "--seed", SEED) as terminal:
        terminal.send("as")
        terminal.wait_for_board(board_after("as"))


def test_a_signal_during_the_start_gives_the_terminal_back(held):
    with held("textual") as terminal:
        terminal.wait("Quit")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 143
        assert terminal.restored


@pytest.mark.parametrize("screen", ["", "m"], ids=["game", "menu"])
def test_ctrl_l_draws_over_stray_text(launch, screen):
    with launch() as terminal:
        terminal.send(f"u{screen}")
        terminal.wait("Cancel" if screen else "Nothing to undo")
        terminal.show(b"\x1b[8;1HBroadcast message from root")
        terminal.send("\x0c")
        terminal.wait(lambda: "Broadcast" not in terminal.text and "Daily" in terminal.text)


def test_where_blocks_and_arrows_are_two_cells_wide_none_is_used(launch):
    with launch(size=(120, 40), answers=False) as terminal:
        terminal.wait(lambda: b"\x1b[6n" in terminal.output and terminal.output.endswith(PING))
        sent = len(terminal.output)
        terminal.send(b"\x1b[2;3R" + PONG + b"t")
        terminal.wait(lambda: "Cancel" in terminal.text and terminal.text.isascii())
        drawn = terminal.output[sent:].decode()
        assert [c for c in drawn if east_asian_width(c) == "A"] == []


def test_on_the_linux_console_every_change_of_colour_turns_bold_off(launch):
    position = "2 4 8 16/32 64 128 256/512 1024 2048 4096/0 0 0 0"
    with launch("--from", position, env={"TERM": "linux"}) as terminal:
        terminal.send("m")
        terminal.wait("Cancel")
    settings = [codes.split(b";") for codes in re.findall(rb"\x1b\[([\d;]+)m", terminal.output)]
    dark = [codes for codes in settings if b"30" in codes]
    assert dark
    assert all(codes[codes.index(b"30") - 1] == b"22" for codes in dark)
    assert not any(b"1" in codes or b"5" in codes for codes in settings)


@pytest.mark.parametrize(
    ("env", "foreign"),
    [
        ({}, rb"[34]8;2;"),
        ({"TERM": "xterm"}, rb"[34]8;"),
        ({"NO_COLOR": "1"}, rb"\b([349]|10)[0-8]\b"),
    ],
    ids=["256", "16", "none"],
)
def test_stock_widgets_use_only_the_colours_that_the_terminal_has(launch, home, env, foreign):
    store(home, played(circling(30), "other")[1])
    with launch(env=env) as terminal:
        for keys, sign in (
            ("?", "How to play"),
            ("?g", "Played"),
            ("gx", "Top tiles"),
            ("xm", "Cancel"),
        ):
            terminal.send(keys)
            terminal.wait(sign)
        cursor, other = (
            terminal.screen.buffer[y][x]
            for x, y in map(terminal.find, ("Game      Undo", "Advice"))
        )
        assert (cursor.bg, cursor.reverse) != (other.bg, other.reverse)
    assert not re.search(foreign, b" ".join(re.findall(rb"\x1b\[([\d;]+)m", terminal.output)))


def test_with_no_alternate_screen_the_prompt_comes_on_a_clean_one():
    """The emulator has none, like GNU screen as it comes."""
    with Terminal(["sh", "-c", f"{COMMAND}; printf prompt"]) as terminal:
        terminal.wait("Quit")
        terminal.send("q")
        terminal.wait_for_exit()
        assert terminal.text.strip() == "prompt"


def test_the_mouses_motion_is_not_asked_for_on_a_slow_link(launch):
    with launch() as terminal:
        terminal.wait_for_frame()
        assert re.findall(rb"\?1003(.)", terminal.output) == [b"h"]
        terminal.screen.write_process_input = lambda _: None  # The answers are stuck on the way.
        keys = cycle("asdw")
        terminal.wait(lambda: terminal.send(next(keys)) or b"?1003l\x1b[?1002h" in terminal.output)


def test_the_daily_result_is_copied_by_one_click_and_printed_on_exit(launch, cli):
    result = cli("--daily", input="\n".join(circling(4000))).stdout
    (result,) = set(re.findall(r"tui2048 daily .*", result))
    with launch("--animation", "off", size=(40, 20), ready="Copy") as terminal:
        terminal.click("Copy")
        copied = terminal.wait(lambda: re.search(rb"\x1b\]52;c;(.*?)\x07", terminal.output))
        assert b64decode(copied[1]).decode() == result
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert result.encode() in terminal.output.rpartition(b"\x1b[?25h")[2]
