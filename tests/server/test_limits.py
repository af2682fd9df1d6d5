"""Limits, and players and servers that end badly."""

import fcntl
import signal
import socket
import subprocess
from contextlib import ExitStack

import pytest

from tests.plugin.samples import hook, write
from tests.serving import eventually, is_alive
from tests.support import circling, lines
from tests.terminal import PATIENCE, Terminal
from tui2048.server.roster import origin_of


def test_a_full_server_says_so_and_still_shows_the_leaderboard(serve):
    server = serve("--max-players", "1")
    with server.terminal("ada"):
        assert "The server is full" in server.run("bob", status=75)
        assert server.top()["daily"] == []
    eventually(lambda: "Score 0" in server.run("bob", status=None))


def test_connections_from_one_address_and_players_kept(serve):
    server = serve(from_loopback=2, players_kept=1)
    with server.terminal("ada"), server.terminal("ada"):
        assert "Too many connections from your address" in server.run("ada", status=255)
    eventually(lambda: "no room for another player" in server.run("bob", status=None))
    assert "Score 0" in server.run("ada")


def test_addresses_that_count_as_one():
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2") != origin_of("2001:db8:0:1::1")
    assert origin_of("::ffff:192.0.2.1") == origin_of("192.0.2.1") != origin_of("192.0.2.2")
    assert origin_of("::1") == origin_of("127.0.0.2")


def test_login_time_and_idle_time(serve):
    server = serve(login_seconds=2, idle_seconds=2)
    with (
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as silent,
        server.terminal("ada") as terminal,
    ):
        terminal.wait("Welcome")  # Until then, the terminal's answers put off idling.
        assert "No game began in 2 s" in server.run("ada", options=["-N"], status=255)
        assert b"No game began" in silent.makefile("rb").read()
        assert terminal.wait_for_exit() == 75
        assert "You have been idle" in terminal.text and terminal.restored


def test_a_huge_terminal_gets_the_largest_screen_allowed(serve):
    server = serve(columns=80, rows=24)
    with server.terminal("ada", size=(200, 60), ready="draws 80x24") as terminal:
        terminal.resize(150, 50)
        terminal.send("\x1b[D\x1b[B")
        terminal.wait(lambda: "Quit" in terminal.text and "Welcome" not in terminal.text)
        assert not any(line[80:].strip() for line in terminal.screen.display)


def test_a_player_who_is_out_of_room_is_told_and_can_make_some(serve):
    server = serve(stored_mib=1)
    server.run("ada", input="name Ada\n" + lines(circling(8)))
    before, filler = server.state("Ada"), server.home("Ada") / "filler"
    filler.write_bytes(bytes(1 << 20))
    assert server.run("ada", input="a\ns\n!\n").count("Your 1 MiB on this server are full") == 3
    assert server.state("Ada") == before
    assert "New 2" in server.run("bob", input=lines(circling(20)))
    filler.unlink()
    assert "full" not in server.run("ada", input="a\ns\n!\n")


def test_engines_are_shared_and_a_busy_one_means_a_polite_refusal(serve):
    server = serve(engines=1)
    command = server.command("ada", "-T")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ada:
        print("hint", file=ada.stdin, flush=True)
        assert any("Hint: " in line for line in ada.stdout)
        assert "Hint: " in server.run("bob", input="hint\n")  # Ada's idle engine gives way.
        assert "Hint: " in ada.communicate("hint\n", PATIENCE)[0]
    with (server.folder / "engines/0").open("ab") as place:
        fcntl.flock(place, fcntl.LOCK_EX)
        assert "engines are all busy" in server.run("bob", input="hint\n")


def test_one_who_floods_stalls_or_crashes_costs_only_themselves(server):
    with ExitStack() as stack:
        victim = stack.enter_context(server.terminal("crashes"))
        (game,) = server.forker.children()
        flood = stack.enter_context(write(server.scratch / "flood", "help\n" * (1 << 20)).open())
        unread = subprocess.Popen(
            server.command("floods", "-T"), stdin=flood, stdout=subprocess.PIPE
        )
        stack.enter_context(unread)
        stack.callback(unread.kill)
        assert unread.stdout.read(1 << 20)
        game.kill()
        assert victim.wait_for_exit() == 1
        assert "Connect again" in victim.text and victim.restored
        before = server.process.memory_info().rss
        assert "New 2" in server.run("ada", input=lines(circling(20)))
        assert server.process.memory_info().rss < before + (8 << 20)
    eventually(lambda: not server.forker.children())


def test_a_process_that_outgrows_its_memory_is_ended(serve):
    server = serve(memory_mib=1)
    with Terminal(server.command("ada")) as terminal:
        assert terminal.wait_for_exit() == 75
        assert "limit of 1 MiB of memory" in terminal.text and terminal.restored
    assert "over the limit of 1 MiB" in server.log


@pytest.mark.parametrize("end", ["drop", "SIGTERM", "SIGKILL", "forker"])
def test_no_shown_move_is_lost_and_no_process_is_left(serve, home, end):
    write(home / "plugins/idle.py", hook("actions", "return [Action('idle', lambda _: None)]"))
    server = serve()
    server.run("ada", input="name Ada\n")
    with server.terminal("ada") as terminal, server.terminal(None) as guest:
        terminal.send("asdwi")
        terminal.wait(lambda: server.state("Ada").assisted)
        terminal.wait_for_board(shown := server.state("Ada").position.board)
        processes = server.forker.children(recursive=True)
        if end == "drop":
            terminal.process.kill()
            guest.process.kill()
        elif end == "forker":
            server.forker.kill()
            assert server.process.wait(PATIENCE) == 1
        else:
            processes.append(server.forker)
            if end == "SIGKILL":
                server.forker.children()[-1].suspend()  # It cannot end by itself.
            server.process.send_signal(getattr(signal, end))
            terminal.wait_for_exit()
        if end == "SIGTERM":
            assert "The server is stopping" in terminal.text and terminal.restored
            assert server.process.wait(PATIENCE) == 0
        eventually(lambda: not any(map(is_alive, processes)))
    server = server if end == "drop" else serve()
    eventually(lambda: not list(server.folder.glob("guests/*")))
    with server.terminal("ada") as terminal:
        terminal.wait_for_board(shown)
