"""Starting a server, who gets in, and that they get nothing but the game."""

import re
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engines.solver import files, install
from tests.plugin.samples import hook, write
from tests.serving import eventually, make_key, ssh_command
from tests.support import circling, lines
from tests.terminal import PATIENCE


def test_it_keeps_its_host_key_and_its_folder_to_itself(serve, cli):
    with serve() as first:
        assert f"ssh -p {first.port} 127.0.0.1" in first.said
        assert "another server" in cli("serve", "--dir", first.folder, status=1).stderr
        taken = cli("serve", "--port", first.port, status=1)
        assert "address already in use" in taken.stderr
    assert first.process.returncode == 0
    second = serve()
    assert second.said.splitlines()[-2] == first.said.splitlines()[-2]
    for name in ("host_key", "secret", "players"):
        assert stat.S_IMODE((second.folder / name).stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--host", "0.0.0.0"], "--authorized-keys FILE, or --open"),
        (["--host", ""], "--authorized-keys FILE, or --open"),
        (["--port", "70000"], "--port"),
        (["--max-players", "0"], "--max-players"),
        (["--authorized-keys", __file__], "expected public keys"),
    ],
)
def test_what_it_will_not_start_with(cli, options, said):
    assert said in cli("serve", *options, status=1).stderr


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("limits.toml", "idle = 3", "unknown limit 'idle'"),
        ("limits.toml", "engines = true", "engines: expected 1 to"),
        ("secret", "", "secret is damaged"),
        ("host_key", "junk", "not a private key"),
    ],
)
def test_a_wrong_file_stops_it(cli, home, name, content, said):
    write(home / "server" / name, content)
    assert said in cli("serve", "--port", 0, status=1).stderr


def test_without_asyncssh_it_says_how_to_get_it(home):
    code = "import sys; sys.modules['asyncssh'] = None; from tui2048.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert "pip install '.[serve]'" in done.stderr
    assert not list(home.iterdir())


def test_local_play_imports_nothing_of_the_server():
    code = "import sys; from tui2048.cli import main; main([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], input="a\n", text=True)
    assert "tui2048.play.venue" in loaded
    assert "tui2048.server" not in loaded and "tui2048.play.club" not in loaded


def test_only_listed_keys_get_in_and_the_list_can_change(serve, tmp_path):
    ada, bob = (
        Path(f"{make_key(tmp_path / key)}.pub").read_text() for key in ("ada.key", "bob.key")
    )
    keys = tmp_path / "friends"
    wrong = f'{bob[:40]}\nexpiry-time="soon" {bob}'
    keys.write_text(f'\ufeff# Friends\r\n{wrong}\ufeffrestrict {ada}from="192.0.2.1" {bob}')
    server = serve("--authorized-keys", keys)
    assert re.findall(r"line (\d) is skipped", server.log) == ["2", "3"]
    tried_first = [f"-i{server.key(number)}" for number in range(8)]
    assert "Score 0" in server.run(None, options=[*tried_first, f"-i{server.key('ada')}"])
    for player, user in (("bob", "bob"), (None, "bob"), (None, "guest")):
        refused = server.run(player, "top", user=user, options=["-oBatchMode=yes"], status=255)
        assert "Permission denied (publickey)" in refused
    keys.write_text(bob)
    assert "Score 0" in server.run("bob")
    assert "Permission denied" in server.run("ada", status=255)
    keys.write_text(bob, "utf-16")
    assert "Permission denied" in server.run("bob", status=255)
    assert "save it as UTF-8" in server.log


def test_a_guest_is_not_ranked_or_kept_and_has_another_daily(server, cli):
    moves = lines("!" + circling(30))
    boards = {}
    for who, player, user in (
        ("keyless", None, "x"),
        ("asked", "ada", "guest"),
        ("ada", "ada", "x"),
    ):
        seen = server.run(player, input=moves, user=user)
        assert ("You are a guest" in seen) == (who != "ada")
        boards[who] = seen.partition("The daily game.")[2].split("Score")[:-1]
        boards[who] = [board.partition("\n")[2] for board in boards[who]]
        if who != "ada":
            assert server.top() == {"daily": [], "all_time": []}
            assert not list(server.folder.glob("*/*/games"))
    at_home = cli("--daily", input=lines(circling(30))).stdout
    assert boards["keyless"] == boards["asked"] != boards["ada"]
    assert boards["keyless"][-1] in at_home


def test_offering_someones_public_key_does_not_make_you_them(server, tmp_path):
    server.run("ada", input="name Ada\n")
    offered = write(tmp_path / "offered.pub", Path(f"{server.key('ada')}.pub").read_text())
    command = ssh_command(server.port, offered, "-T")
    command.remove("-oBatchMode=yes")
    offered.chmod(0o600)
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert "You are a guest" in done.stdout


def test_there_is_no_other_command_transfer_or_forwarding(server, tmp_path):
    mark = tmp_path / "mark"
    for command in (f"touch {mark}", f"top; touch {mark}", "export", "--seed 1", "top --dir ."):
        assert "only the game" in server.run("ada", "--", command, status=2)
    assert "subsystem request failed" in server.run("ada", "sftp", options=["-s"], status=255)
    with socket.create_server(("127.0.0.1", 0)) as own:
        target = f"127.0.0.1:{own.getsockname()[1]}"
        assert "forwarding failed" in server.run("ada", options=["-W", target], status=255)
        for listen in ("127.0.0.1:0", mark):
            options = ["-R", f"{listen}:{target}", "-oExitOnForwardFailure=yes"]
            assert "forwarding failed" in server.run("ada", options=options, status=255)
    assert not mark.exists()
    said = server.run("ada", input="plugins\nexport\nhelp\ngames\n")
    assert "Unknown move 'plugins'" in said and "Unknown move 'export'" in said
    assert "ssh -t" in said and "--help" not in said


def test_plugins_are_the_operators_and_their_data_is_each_players(serve, home):
    counter = """import os
from tui2048 import *

@hookimpl
def tui2048_actions(context):
    word = context.setting("word", "")
    def count(game):
        with (context.data_folder / "count").open("a") as file:
            file.write("x")
            return f"{word} {file.tell()} {os.environ.get('LC_PAPER')} {os.environ['COLORTERM']}"
    return [Action("count", count)]
"""
    write(home / "plugins/counter.py", counter)
    write(home / "settings.toml", "disabled_plugins = ['undo']\n[plugins.counter]\nword = 'Seen'")
    server, sent = serve(), ["-oSetEnv=COLORTERM=truecolor LC_PAPER=x TUI2048_HOME=/nowhere"]
    assert "Seen 2 None truecolor" in server.run("ada", input="count\ncount\n", options=sent)
    said = server.run("bob", input="count\nundo\n", options=sent)
    assert "Seen 1 " in said and "Unknown move 'undo'" in said
    assert not (home / "plugin-data").exists()


def test_players_use_the_operators_tables_and_build_none(serve, cli, home):
    install(home)
    server = serve()
    before = server.run("ada", input="hint\nbuild\nyes\n")
    assert "Hint: " in before and "Unknown move 'build'" in before and "table" not in before
    assert not files(home)
    cli("tables", "build", "classic")
    with server.terminal("ada") as terminal:
        terminal.send("\x1b[De")
        terminal.wait(lambda: re.search("automatic.* solver", terminal.text))
    assert "Hint: " in server.run("ada", input="hint\n")
    assert not list(server.folder.rglob("*.table"))


def test_the_forced_command_recipe_shares_plugins_and_offers_no_install(cli, home, monkeypatch):
    write(home / "plugins/old.py", hook("actions", "return [Action('wave', lambda _: 'Hello.')]"))
    monkeypatch.setenv("TUI2048_PLAYER_HOME", str(home / "ada"))
    said = cli(input="wave\nplugins\n").stdout
    assert "Hello." in said and "Unknown move 'plugins'" in said
    assert [games.parent.name for games in home.rglob("games")] == ["ada"]


def test_faults_reach_the_operator_and_not_the_player(serve, home, tmp_path):
    write(home / "plugins/broken.py", "raise KeyError('private')")
    write(home / "themes/wrong.toml", "private = [")
    engine = "HintEngine('bad', lambda *_: open('/private/weights'), strength=1000)"
    write(home / "plugins/bad.py", hook("hint_engines", f"return [{engine}]"))
    write(home / "plugins/act.py", hook("actions", "return [Action('boom', lambda game: 1 / 0)]"))
    server = serve()
    seen = server.run("ada", input="name Ada\nhint\nboom\na\ns\nd\nw\n")
    (log,) = server.home("Ada").glob("games/*")
    log.write_text(log.read_text().replace('"moved"', '"junk"', 1))
    seen += server.run("ada")
    assert "Its operator has been told" in seen and "Boom failed" in seen
    assert "a file of yours is damaged" in seen
    seed = server.state("Ada").started.seed
    for private in ("private", str(tmp_path), ".py", "Error", *seed.split("+")):
        assert private not in seen
    eventually(lambda: "ZeroDivisionError" in server.log)
    assert "/private/weights" in server.log and "wrong.toml" in server.log
