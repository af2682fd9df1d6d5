import random

import pytest

from tests.support import KEYS, SEED, board_after, circling, played, shown, store
from tests.terminal import ARROW_KEYS, ARROW_LABELS, click
from tui2048 import Variant


def test_a_burst_of_keys_and_clicks_is_played_whole_and_in_order(launch, cli, home):
    chance = random.Random(1)
    keys = chance.choices("wasd", k=500)
    with launch("--seed", SEED, "--variant", "8x8") as terminal:
        ways = {
            key: [key, key.upper(), ARROW_KEYS[way], click(*terminal.find(ARROW_LABELS[way]))]
            for key, way in KEYS.items()
        }
        burst = [chance.choice(ways[key]) for key in keys]
        terminal.send("e")
        cancel = click(*terminal.find("Cancel"))
        terminal.send(cancel)
        terminal.wait(lambda: "Cancel" not in terminal.text)
        # Each opens, is used and closes in its turn.
        visits = ["?a?", "nn", "ejj\r", f"ej{cancel}", "m/anim\r", "tjj\x1b", "gjg", "bdd\x1b"]
        for at, visit in zip(range(450, 0, -50), visits, strict=False):
            burst[at:at] = [visit, "o"]
        terminal.send("".join(burst) + "qasd")
        assert terminal.wait_for_exit() == 0
    assert (home / "settings.toml").read_text().split("\n")[:2] == [
        "animation = false",
        'engine = "expectimax"',
    ]
    expected = played(keys, variant=Variant("8x8", 8, 8))[0].state.position
    assert (shown(cli)["board"], shown(cli)["moves"]) == (str(expected.board), expected.moves)


def test_the_numpad_in_application_mode_and_an_old_mouse_report_move(launch):
    with launch() as terminal:
        x, y = terminal.find("►")
        old_click = b"".join(b"\x1b[M" + bytes([32 + code, 33 + x, 33 + y]) for code in (0, 3))
        terminal.send(b"\x1bOt\x1bOB" + old_click)
        terminal.wait_for_board(board_after("asd"))


def test_junk_neither_crashes_nor_moves(launch, cli):
    junk = [
        b"\xff\xfe\xc3\x00",
        b"\x1b[M \xc8a\x1b[M#\xc8a",
        b"\x1b[200~wasd\x1b[Aqn\x1b[201~",
        b"\x1b[?62;4;22c\x1b]11;rgb:dddd/aaaa/2222\x07\x1b[24;80R",
        b"\x1b[<64;40;10M" * 30,
        b"\x1b[<0;9999;9999M\x1b[<0;-1;-1m\x1b[<;;M\x1b[99999999999u",
    ]
    with launch() as terminal:
        terminal.send(b"".join(junk) + b"sq")
        assert terminal.wait_for_exit() == 0
    assert (shown(cli)["board"], shown(cli)["moves"]) == (str(board_after("s")), 1)


def test_an_arrow_split_by_a_long_delay_plays_no_move(launch):
    with launch() as terminal:
        terminal.send("?")
        terminal.wait("How to play")
        while terminal.read():  # An answer to a ping must not land inside the arrow.
            pass
        terminal.send("\x1b")
        terminal.wait(lambda: "How to play" not in terminal.text)  # So the delay has passed.
        terminal.send("[Ds")
        terminal.wait_for_board(board_after("s"))


def test_resizing_in_mid_animation_is_safe(launch):
    with launch() as terminal:
        terminal.resize(20, 8)
        terminal.wait("too small")
        terminal.resize(80, 24)
        terminal.wait("Quit")
        for key, size in zip("asdw", [(200, 50), (41, 21), (120, 40), (80, 24)], strict=True):
            terminal.send(key)
            terminal.read()
            terminal.resize(*size)
        terminal.wait_for_board(board_after("asdw"))


def test_exported_sizes_do_not_override_the_real_one(launch):
    with launch(env={"COLUMNS": "30", "LINES": "9"}) as terminal:
        terminal.wait_for_board(board_after(""))


def test_a_link_that_falls_behind_gets_the_latest_board_and_not_every_frame(launch, home):
    keys = circling(40)
    with launch() as terminal:
        terminal.send("u")
        terminal.wait("Nothing to undo")
        (log,) = (home / "games").iterdir()
        before = len(terminal.output)
        terminal.screen.write_process_input = lambda _: None  # The answers are stuck on the way.
        terminal.send("i")
        terminal.wait(lambda: b"hinted" in log.read_bytes())
        for count in range(1, len(keys) + 1):
            terminal.send(keys[count - 1])
            moves = played(keys[:count])[0].state.position.moves
            terminal.wait(lambda moves=moves: log.read_bytes().count(b"moved") == moves)
        terminal.wait_for_board(board_after(keys))
        assert len(terminal.output) - before < 150 * len(keys)


@pytest.mark.parametrize(
    "env",
    [{"TERM": "tmux"}, {"TERM": "screen"}, {"TERM": "linux"}, {"NO_COLOR": "1"}, {"LC_ALL": "C"}],
    ids=str,
)
def test_tiles_are_readable_on_poorer_terminals(launch, env):
    position = "2 4 8 16/32 64 128 256/512 1024 2048 4096/0 0 0 0"
    with launch("--from", position, env=env) as terminal:
        terminal.wait_for_board(position)
        cells = [terminal.screen.buffer[5 + 4 * (n // 4)][26 + 9 * (n % 4)] for n in range(13)]
        fills = [(cell.bg, cell.reverse) for cell in cells]
        assert all(cell.fg != cell.bg or cell.reverse for cell in cells[:12])
        assert fills[12] not in fills[:12]
        if "NO_COLOR" in env:
            assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
        else:
            assert len(set(fills)) == 13
        assert (b"48;5;" in terminal.output) == (env in ({"TERM": "tmux"}, {"LC_ALL": "C"}))
        assert terminal.output.isascii() == ("LC_ALL" in env)


def test_a_flood_of_wheel_turns_costs_few_frames(launch):
    with launch() as terminal:
        terminal.send("?")
        terminal.wait("How to play")
        before = len(terminal.output)
        terminal.send(("\x1b[<65;40;10M" * 10 + "\x1b[<64;40;10M" * 10) * 10 + "?a")
        terminal.wait_for_board(board_after("a"))
        assert len(terminal.output) - before < 20_000


def test_the_dpad_comes_back_in_place_of_the_banner_while_a_notice_shows(launch, home):
    store(home, played(circling(2000))[1])
    (home / "keys.toml").write_text('lft = "x"')
    with launch("--animation", "off", size=(34, 14), ready="lft") as terminal:
        terminal.resize(40, 20)
        terminal.wait(lambda: terminal.screen.display[18].strip())
        terminal.send("n")
        terminal.wait("◄")
