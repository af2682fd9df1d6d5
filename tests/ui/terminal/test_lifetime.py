import os
import random
import signal
import sys
import termios

import psutil
import pytest

from tests.support import SEED, board_after, circling, played, shown, store
from tests.terminal import COMMAND, PATIENCE, Terminal

KILLS = int(os.environ.get("TUI2048_KILLS", "6"))
SABOTAGED = """
from tui2048.cli import main
from tui2048.plugin.catalog import Catalog

Catalog.act = lambda *_: 1 / 0
raise SystemExit(main())
"""
ACTIONS = """
from tui2048 import *

def hang(game):
    open(__file__ + '.hanging', 'w').close()
    while True:
        pass

@hookimpl
def tui2048_actions():
    return [Action('hang', hang, ['3'])]

@hookimpl
def tui2048_hint_engines():
    return [HintEngine('stuck', print, prepare=hang, strength=999)]
"""


@pytest.fixture
def hanging(home):
    """Install a plugin that misbehaves. The path exists once it has begun to hang."""
    (home / "plugins").mkdir()
    (home / "plugins/bad.py").write_text(ACTIONS)
    return home / "plugins/bad.py.hanging"


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("?\x03", 0), (signal.SIGTERM, 143), (signal.SIGINT, 130), (signal.SIGHUP, 129)],
    ids=repr,
)
def test_every_ending_gives_the_terminal_back(launch, ending, status):
    with launch() as terminal:
        terminal.send("a")
        terminal.wait_for_board(board_after("a"))
        assert not terminal.restored
        terminal.send(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert terminal.wait_for_exit() == status
        assert terminal.restored


def test_a_crash_is_one_short_line_and_a_failing_status(home, cli):
    with Terminal([sys.executable, "-c", SABOTAGED, "--seed", SEED]) as terminal:
        terminal.wait("Quit")
        terminal.send("au")
        assert terminal.wait_for_exit() == 1
        assert terminal.restored
        (line,) = terminal.output.rpartition(b"\x1b[?25h")[2].decode().splitlines()
    assert "crashed with ZeroDivisionError" in line
    assert "Traceback" in (home / "cache/crash.txt").read_text()
    assert shown(cli)["moves"] == 1


def test_a_signal_ends_it_even_while_an_action_hangs(launch, hanging):
    with launch() as terminal:
        terminal.send("3")
        terminal.wait(hanging.exists)
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 143
        assert terminal.restored


@pytest.mark.parametrize("killed", [False, True])
def test_a_stuck_engine_delays_no_move_and_does_not_outlive_the_game(launch, hanging, killed):
    with launch() as terminal:
        terminal.send("i")
        terminal.wait(hanging.exists)
        workers = psutil.Process(terminal.process.pid).children(recursive=True)
        terminal.send("a")
        terminal.wait_for_board(board_after("a"))
        terminal.process.kill() if killed else terminal.send("q")
        assert terminal.wait_for_exit() == (-9 if killed else 0)
    assert workers
    assert all(map(gone, workers))


def gone(process):
    try:
        for _ in range(PATIENCE * 10):
            if process.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([process], 0.1)[1]:
                return True
    except psutil.NoSuchProcess:
        return True
    return False


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize("stalled", [False, True], ids=["dropped", "stalled first"])
def test_a_lost_link_ends_it_and_loses_no_move(launch, home, cli, controlling, stalled):
    keys = circling(40)
    with launch(controlling=controlling) as terminal:
        if stalled:
            termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.send(keys)
        (log,) = (home / "games").iterdir()
        terminal.wait(lambda: log.read_bytes().count(b"\n") == played(keys)[1].count(b"\n"))
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 129
    assert shown(cli)["board"] == str(board_after(keys))


def test_quitting_over_a_stalled_link_restores_the_terminal_when_it_flows_again(launch, home):
    with launch() as terminal:
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.send("aq")
        (log,) = (home / "games").iterdir()
        terminal.wait(lambda: b"moved" in log.read_bytes())
        termios.tcflow(terminal.slave, termios.TCOON)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_at_a_random_moment_loses_no_move_that_was_shown(launch, cli, seed):
    chance = random.Random(seed)
    keys = "".join(chance.choices("wasd", k=chance.randint(1, 60)))
    with launch("--seed", SEED, "--animation", "off") as terminal:
        for key in keys:
            terminal.send(key)
            terminal.read(chance.random() * 0.004)
        if seed % 2:
            terminal.process.kill()
            terminal.wait_for_exit()
        else:
            terminal.hang_up()
            terminal.process.wait(PATIENCE)
        seen = terminal.board()
    done = cli("show")
    assert not done.stderr
    line = [str(board_after(keys[:count])) for count in range(len(keys) + 1)]
    assert line.index(shown(cli)["board"]) >= line.index(seen)


def test_ctrl_z_and_fg(home):
    with Terminal(["bash", "--norc", "--noprofile", "--noediting", "-i"]) as terminal:
        terminal.send(f"{COMMAND} --seed {SEED}\n")
        terminal.wait("Quit")
        terminal.send("\x1a")
        terminal.wait(lambda: b"Stopped" in terminal.output)
        assert terminal.restored
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for_board(board_after(""))
        terminal.send("a")
        terminal.wait_for_board(board_after("a"))
        terminal.send("q")
        terminal.wait(lambda: terminal.restored)


def test_ctrl_z_with_no_shell_to_come_back_from_plays_on(launch):
    with launch() as terminal:
        terminal.send("\x1a")
        terminal.wait(lambda: terminal.output.count(b"Quit") == 2)
        terminal.send("a")
        terminal.wait_for_board(board_after("a"))


@pytest.mark.parametrize("how", ["{} 2>/dev/null", "{} | cat", "TERM=dumb {}"])
def test_without_a_whole_terminal_it_plays_in_plain_mode(how):
    with Terminal(["sh", "-c", how.format(COMMAND)]) as terminal:
        terminal.wait("Score 0.")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_closed_input_ends_it_at_once():
    with Terminal(["sh", "-c", f"{COMMAND} <&-"]) as terminal:
        assert terminal.wait_for_exit() == 0


def test_the_replay_command_opens_a_game_and_can_play_on_from_it(home, cli):
    store(home, played("asdw")[1])
    with Terminal([COMMAND, "replay"]) as terminal:
        terminal.wait("Move 0 of 4")
        terminal.send("dd\rdq")
        assert terminal.wait_for_exit() == 0
    assert (shown(cli)["board"], shown(cli)["assisted"]) == (str(board_after("asd")), True)
