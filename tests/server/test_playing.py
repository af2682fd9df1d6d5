"""The game through a server, in a terminal and without one."""

import subprocess
import time

from tests.plugin.samples import write
from tests.serving import enrol
from tests.support import circling, lines, played, store
from tests.terminal import ARROW_KEYS, PATIENCE, Terminal, click


def press(terminal, server, name, keys):
    """Press keys of which the last is sure to change the game, and wait for its board."""
    before = server.state(name)
    terminal.send(keys + "m")
    terminal.wait("Press / to filter")
    terminal.send("m")
    terminal.wait(lambda: "Press / to filter" not in terminal.text)
    assert server.state(name) != before
    terminal.wait_for_board(server.state(name).position.board)


def test_a_newcomer_is_named_plays_with_the_mouse_and_comes_back(serve, home):
    write(home / "themes/sea.toml", '[colours]\npage = "#000087"')
    server = serve()
    server.run("bob", input="name Bob\n")
    with server.terminal("ada", ready="Welcome") as terminal:
        terminal.send("b0B\r")
        terminal.wait("Someone has that name")
        terminal.send("\x15[b]Ada[/x]")
        terminal.click("OK")
        terminal.wait(lambda: "Welcome" not in terminal.text)
        press(terminal, server, "[b]Ada[/x]", "".join(click(*terminal.find(way)) for way in "◄▼►▲"))
        terminal.send("\x1a" + "i")  # Ctrl-Z must not stop a process that no shell can continue.
        terminal.wait("assisted ")
        terminal.wait(lambda: server.state("[b]Ada[/x]").assisted)
        terminal.send("t")
        terminal.wait("Themes ─")
        assert "Get more" not in terminal.text
        terminal.send("/sea\r")
        terminal.wait(lambda: terminal.screen.buffer[0][0].bg == "000087")
        terminal.send("m/plug")
        terminal.wait(lambda: "plug" in terminal.text and "Advice" not in terminal.text)
        assert "Plugins" not in terminal.text
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
    with server.terminal("ada") as terminal:
        terminal.wait_for_board(server.state("[b]Ada[/x]").position.board)
        assert terminal.screen.buffer[0][0].bg == "000087"
        terminal.resize(40, 20)
        terminal.wait(lambda: terminal.screen.display[2].strip().startswith("Quit"))
        terminal.click("Top")
        terminal.wait("Yesterday")
    assert not (home / "games").exists()
    assert "'[b]Ada[/x]' left" in server.log and "Traceback" not in server.log


def test_an_arrow_key_plays_past_the_welcome(server):
    with server.terminal("ada", ready="Welcome") as terminal:
        terminal.send("".join(ARROW_KEYS.values()))
        terminal.wait(lambda: "Welcome" not in terminal.text and "Moves 0" not in terminal.text)
    assert "You are player-" in server.run("ada")


def test_the_clients_terminal_decides_colours_and_characters(server):
    with server.terminal("ada", "-oSetEnv=COLORTERM=truecolor") as terminal:
        assert b"48;2;" in terminal.output and "▲" in terminal.text
    with server.terminal("ada", "-oSetEnv=LANG=C", env={"TERM": "vt100"}) as terminal:
        assert terminal.output.isascii() and b"48;" not in terminal.output
    with server.terminal("ada", env={"TERM": "dumb"}, ready="Score 0") as terminal:
        terminal.send("quit\n")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_a_script_gets_a_name_a_place_and_the_leaderboard(server):
    said = server.run(
        "ada", input="name \x1b[31m\nNAME  Ada   L\nname\n" + lines("!" + circling(40)) + "top\n"
    )
    assert "only characters that show" in said and "You are Ada L." in said and "\x1b" not in said
    position = server.state("Ada L").position
    assert f"{position.score:,} points, top tile {position.board.top_tile} (you)" in said
    entry = {"name": "Ada L", "score": position.score, "top_tile": position.board.top_tile}
    assert server.top() == {"daily": [entry], "all_time": [entry]}
    assert "1. Ada L" in server.run(None, "top")
    with Terminal([*server.command("bob", "-t"), "top"]) as terminal:
        assert terminal.wait_for_exit() == 0
        assert "All time: classic" in terminal.text
    assert len(list((server.folder / "players").iterdir())) == 1
    server.run("bob", input=lines("!"))
    assert (
        len({log.read_text().split('"time"')[0] for log in server.folder.glob("*/*/games/*")}) == 3
    )
    server.run("ada", input="hint\n")
    assert server.top() == {"daily": [], "all_time": []}


def test_a_deleted_daily_cannot_be_ranked_again(server):
    server.run("ada", input="name Ada\n" + lines("!" + circling(20)))
    with server.terminal("ada") as terminal:
        terminal.send("g\x7fy")
        terminal.wait(lambda: not server.top()["daily"])
    server.run("ada", input=lines("!" + circling(20)))
    assert server.state("Ada").position.score and not server.top()["daily"]


def test_a_second_connection_gives_no_free_undo(server):
    server.run("ada", input="name Ada\n" + lines(circling(16)))
    way = server.state("Ada").position.board.legal_moves[0]
    command = server.command("ada", "-T")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as old:
        assert any("Score" in line for line in old.stdout)
        server.run("ada", input=f"{way}\n")
        with server.terminal("ada") as terminal:
            terminal.send("g\x7fy")
            terminal.wait(lambda: not server.top()["all_time"])
        assert "counts as assisted" in old.communicate(f"{way}\n", PATIENCE)[0]
    assert not server.top()["all_time"]


def test_a_ranked_game_gets_no_help_unasked(server):
    server.run("ada", input="name Ada\n" + lines(circling(16)))
    ranked, board = server.top(), server.state("Ada").position.board
    mirrored = "/".join(" ".join(map(str, row[::-1])) for row in board.grid)
    with server.terminal("ada") as terminal:
        terminal.send("z")
        terminal.wait("A review would be help")
        terminal.send("b\x1b[F\r")
        terminal.wait("Playing from here would be help")
        terminal.click("Back")
        terminal.wait("Quit")
        terminal.send("m/analysis\r")
        terminal.click("Empty board")
        terminal.wait("Analysis: classic")
        terminal.send(f"\x1b[200~{mirrored}\x1b[201~")
        terminal.wait("A ranked game of yours")
    assert server.top() == ranked and ranked["all_time"]


def test_the_first_assist_of_a_long_game_is_asked_for_twice(server):
    server.run("ada", input="name Ada\n")
    (server.home("Ada") / "settings.toml").write_text("variant = '6x6'")
    (server.home("Ada") / "last-game").write_text("none")
    server.run("ada", input=lines(circling(80)))
    with server.terminal("ada") as terminal:
        terminal.send("u")
        terminal.wait("Undo ends this game's ranking")
        assert server.top()["all_time"][0]["variant"] == "6x6"
        terminal.send("u")
        terminal.wait(lambda: server.state("Ada").assisted)


def test_the_leaderboard_by_mouse_and_the_replays_that_it_allows(server):
    home, seeds = enrol(server.folder, "[/x] Bob")
    now = time.time()
    games = {
        "today": (seeds.daily(now), now, 60),
        "yesterday": (seeds.daily(now - 86400), now - 86400, 40),
    }
    for id, (seed, began, keys) in games.items():
        store(home, played(circling(keys), seed, time=began)[1], id)
    server.run("ada", input="name Ada\n")
    with server.terminal("ada") as terminal:
        terminal.click("Leaderboard")
        terminal.wait("[/x] Bob")
        terminal.click("Today")
        terminal.wait("min left")
        terminal.click("Replay (")
        terminal.wait(lambda: terminal.text.count("Replays open once the day is over") == 2)
        terminal.send("\x1b[C")
        terminal.wait("Daily game of")
        terminal.click("[/x] Bob")
        terminal.wait("[/x] Bob: classic")
        terminal.click("Play from here")
        terminal.wait("Quit")
    branch = server.state("Ada")
    assert branch.assisted and "daily" not in branch.started.seed
