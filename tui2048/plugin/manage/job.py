"""An install or upgrade in a process of its own, so that the full screen need not wait for it.

The process works for as long as its standard input is open. However the game cancels, quits or
dies, that closes, and the process cleans up as it would after Ctrl-C.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

from tui2048.core.text import Problem
from tui2048.plugin.manage.install import Installer
from tui2048.plugin.manage.names import named
from tui2048.plugin.manage.progress import Say
from tui2048.plugin.manage.upgrade import upgrade
from tui2048.plugin.sources import find_sources, trusted_environment
from tui2048.storage.files import reason
from tui2048.storage.paths import Paths

Verb = Literal["install", "upgrade"]

_CLEAN_UP_SECONDS = 5


class Job:
    def __init__(self, verb: Verb, subject: str, paths: Paths, disabled: Collection[str]) -> None:
        places = [str(paths.config), str(paths.data), str(paths.cache)]
        request = json.dumps([verb, subject, places, list(disabled)])
        listening, lifeline = os.pipe()
        self._lifeline = os.fdopen(lifeline, "wb")
        with os.fdopen(listening, "rb") as stdin:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, request],
                env=trusted_environment(),
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def follow(self, say: Say) -> list[str]:
        """Wait for the end. Return the names of what was installed: none if it was cancelled."""
        names: list[str] = []
        with self._process:
            for kind, content in map(json.loads, self._process.stdout or ()):
                if kind == "failed":
                    raise Problem(content)
                if kind == "done":
                    names = content
                else:
                    say(content)
        if not (names or self._lifeline.closed):
            raise Problem(f"the installer stopped with status {self._process.returncode}")
        return names

    def cancel(self) -> None:
        self._lifeline.close()

    def close(self) -> None:
        """Cancel it if it still runs, and wait until it has cleaned up."""
        self.cancel()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_CLEAN_UP_SECONDS)


def _send(kind: str, content: object) -> None:
    with suppress(OSError):  # The game has gone, and the interrupt is on its way.
        print(json.dumps([kind, content]), flush=True)


def _interrupt_when_cut_off() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(verb: Verb, subject: str, places: list[str], disabled: list[str]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_interrupt_when_cut_off, daemon=True).start()
    config, data, cache = map(Path, places)
    paths = Paths(config, data, cache)
    installer = Installer(paths, disabled, lambda line: _send("said", line))
    try:
        if verb == "install":
            plugins = installer.install(subject)
        else:
            plugins = upgrade(named(find_sources(paths), subject)[0], installer)
        _send("done", [plugin.source.name for plugin in plugins])
    except Problem as problem:
        _send("failed", str(problem))
    except OSError as error:
        _send("failed", f"{error.filename}: {reason(error)}" if error.filename else reason(error))


if __name__ == "__main__":
    _serve(*json.loads(sys.argv[1]))
