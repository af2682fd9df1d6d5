"""Starting a plugin's process, in a session of its own and so out of the terminal's reach."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence

from tui2048.plugin.isolation import child
from tui2048.plugin.sources import trusted_environment


def spawn(streams: Sequence[int]) -> int:
    """Start a fresh Python with `streams` as its descriptors from 0. Return its id."""
    return os.posix_spawn(
        sys.executable,
        [sys.executable, "-P", "-m", child.__name__],
        trusted_environment(),
        file_actions=[(os.POSIX_SPAWN_DUP2, stream, to) for to, stream in enumerate(streams)],
        setsid=True,
    )


def fork(streams: Sequence[int]) -> int:
    """The same in a tenth of the time, but safe only while the game has a single thread."""
    if pid := os.fork():
        return pid
    try:
        os.setsid()
        # The game's objects, exit handlers and signal handlers must not act in this copy.
        gc.freeze()
        gc.enable()
        atexit._clear()
        signal.set_wakeup_fd(-1)
        for number in signal.Signals:
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        for to, stream in enumerate(streams):
            os.dup2(stream, to)
        _streams = sys.stdin, sys.stdout, sys.stderr  # If freed, they would close descriptors.
        child.serve()
    finally:
        os._exit(1)
