import os
import select
import signal
import subprocess
from textwrap import indent

import pytest

from tests.conftest import COMMAND
from tui2048.cli.engine_options import open_session
from tui2048.core.variant import CLASSIC

PLUGIN = """
import ctypes, os, signal, sys
from pathlib import Path
from tui2048 import Chances, HintEngine, hookimpl

HOME = Path(os.environ["TUI2048_HOME"])

def hang():
    "Say so on the beacon, hold it open, and never let go of the GIL."
    os.write(os.open(HOME / "beacon", os.O_WRONLY), b"!")
    ctypes.PyDLL(None).pause()

def evaluate(board, budget):
    legal = board.legal_moves
    room = {{move: board.slide(move).board.cells.count(0) for move in legal}}
{body}

@hookimpl
def tui2048_hint_engines():
    return [HintEngine(name="{name}", evaluate=evaluate, {options})]
"""


@pytest.fixture
def engine(home):
    """Install a one-file engine with this body. Return what an adviser or a reviewer is made of."""

    def install(body="return room", name="guest", options=""):
        (home / "plugins").mkdir(exist_ok=True)
        text = PLUGIN.format(body=indent(body, "    "), name=name, options=options)
        (home / "plugins" / f"{name}.py").write_text(text)
        catalog = open_session().catalog
        return catalog, catalog.engine(name, CLASSIC)

    return install


@pytest.fixture
def launch():
    """Start the command as a shell starts a foreground job, even if the tests ignore signals."""

    def heed_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    return lambda *arguments: subprocess.Popen(
        [COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=heed_signals,
    )


class Beacon:
    """A named pipe, which tells when an engine has begun to hang and when its process has gone."""

    def __init__(self, path):
        os.mkfifo(path)
        self._descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def _read(self):
        assert select.select([self._descriptor], [], [], 60)[0], "nothing happened"
        return os.read(self._descriptor, 1)

    def wait_for_hang(self):
        assert self._read() == b"!"

    def wait_for_death(self):
        while self._read():
            pass


@pytest.fixture
def beacon(home):
    return Beacon(home / "beacon")
