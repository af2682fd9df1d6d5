"""A real `tui2048 serve` on loopback, and the real OpenSSH client to reach it with."""

import json
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from tests.terminal import COMMAND, PATIENCE, Terminal
from tui2048.server.folder import Folder
from tui2048.server.seeds import Seeds, load_secret
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths


def make_key(path):
    if not path.exists():
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", path], check=True)
    return path


def ssh_command(port, key, *options, user="someone"):
    """It reads no configuration, and uses no key but `key` and any in `options`."""
    identity = ["-i", key, "-oBatchMode=yes"] if key else ["-oIdentityFile=none"]
    settings = ["IdentitiesOnly=yes", "IdentityAgent=none", "LogLevel=ERROR"]
    settings += ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]
    command = ["ssh", "-F", "none", "-p", str(port), *identity, *options]
    return [*map(str, command), *(f"-o{each}" for each in settings), f"{user}@127.0.0.1"]


def eventually(holds):
    deadline = monotonic() + PATIENCE
    while not (result := holds()):
        assert monotonic() < deadline
        sleep(0.02)
    return result


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """Players are named after their key files. None is someone with no key."""

    def __init__(self, scratch, *options, env=None, **limits):
        self.scratch, self.folder = Path(scratch), Path(scratch) / "server"
        self.folder.mkdir(exist_ok=True)
        (self.folder / "limits.toml").write_text("".join(f"{k} = {v}\n" for k, v in limits.items()))
        self._log = self.scratch / "server.log"
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                [COMMAND, "serve", "--dir", self.folder, "--port", "0", *options],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=env,
            )
        self.said = ""
        while "Ctrl-C" not in self.said:
            self.said += (line := self.process.stdout.readline())
            assert line, self.log
        self.port = int(re.search(r"ssh -p (\d+)", self.said)[1])
        (self.forker,) = self.process.children()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    @property
    def log(self):
        return self._log.read_text()

    def key(self, player):
        return make_key(self.scratch / f"{player}.key")

    def command(self, player, *options, **more):
        return ssh_command(
            self.port, None if player is None else self.key(player), *options, **more
        )

    def run(self, player, *words, input="", options=(), status=0, **more):
        """With no terminal. Return all that the player saw."""
        done = subprocess.run(
            [*self.command(player, "-T", *options, **more), *words],
            input=input,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        assert status in (None, done.returncode), done.stdout + self.log
        return done.stdout

    def top(self, player="reader"):
        return json.loads(self.run(player, "top", "--json"))

    def terminal(self, player, *options, ready="Quit", **more):
        terminal = Terminal(self.command(player, *options), **more)
        terminal.wait(ready)
        return terminal

    def home(self, name):
        (file,) = (f for f in self.folder.glob("players/*/name") if f.read_text() == f"{name}\n")
        return file.parent

    def state(self, name):
        """Of the game that the player played last."""
        library = Library(Paths.under(self.home(name)))
        return library.read(library.last_id()).timeline.state


def enrol(folder, name):
    """Make a player's home by hand. Return it, with the seeds that the server would deal them."""
    home = folder / "players" / name.encode().hex().ljust(32, "0")[:32]
    home.mkdir(parents=True, exist_ok=True)
    (home / "name").write_text(f"{name}\n")
    return home, Seeds(load_secret(Folder(folder)), home.name)
