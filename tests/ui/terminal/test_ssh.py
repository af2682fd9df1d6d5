"""The game as it is really played: through OpenSSH, and inside tmux and GNU screen."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.support import SEED, board_after
from tests.terminal import COMMAND, Terminal

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")


@pytest.fixture
def ssh(tmp_path, home):
    """A server on this machine with throwaway keys, and the command that plays through it."""
    if SSHD is None or shutil.which("ssh") is None:
        pytest.skip("OpenSSH's sshd and ssh are not installed")
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        pytest.skip("as root, sshd needs the folder /run/sshd")
    for name in ("host", "player"):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {tmp_path}/player.pub\nAuthenticationMethods publickey\nUsePAM yes\n"
    )
    client = ["ssh", "-t", "-F", "none", "-i", tmp_path / "player", "-p", str(port)]
    client += [f"-oUserKnownHostsFile={tmp_path}/known", "-oIdentitiesOnly=yes", "-oBatchMode=yes"]
    client += [f"{getpass.getuser()}@127.0.0.1"]
    client += [shlex.join(["exec", "env", f"TUI2048_HOME={home}", "LC_ALL=C.UTF-8", COMMAND])]
    serve = [SSHD, "-D", "-e", "-f", tmp_path / "sshd_config"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Server listening" in line for line in server.stderr)
            yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def test_over_ssh_a_killed_client_finds_the_same_board(ssh):
    client, server = ssh
    with Terminal([*client, "--seed", SEED]) as terminal:
        terminal.wait("Quit")
        terminal.send("a")
        terminal.click("▼")
        terminal.wait_for_board(board_after("as"))
        (game,) = [p for p in server.children(recursive=True) if COMMAND in p.cmdline()]
    with Terminal(client) as terminal:
        terminal.wait_for_board(board_after("as"))
        terminal.wait(lambda: not game.is_running() or game.status() == psutil.STATUS_ZOMBIE)
        terminal.click("Quit")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("program", ["tmux", "screen"])
def test_inside_a_multiplexer(program, tmp_path_factory):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    folder = tmp_path_factory.mktemp("mux")
    (folder / "conf").write_text("set -g status off\n" if program == "tmux" else "")
    wrappers = {
        "tmux": ["tmux", "-S", folder / "socket", "-f", folder / "conf", "new-session"],
        "screen": ["screen", "-U", "-q", "-c", folder / "conf"],
    }
    env = {"SCREENDIR": str(folder), "TMUX": "", "STY": ""}
    with Terminal([*wrappers[program], COMMAND, "--seed", SEED], env=env) as terminal:
        try:
            terminal.wait("Quit")
            terminal.send("a")
            terminal.click("▼")
            terminal.wait_for_board(board_after("as"))
        finally:
            terminal.send("q")
        assert terminal.wait_for_exit() == 0
