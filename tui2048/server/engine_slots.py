"""Sharing a few engine processes among many players.

A slot is a lock on a file, so it comes free however its holder ends.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import Any, BinaryIO, NamedTuple

from tui2048.core.text import Problem
from tui2048.plugin.isolation.launch import spawn
from tui2048.plugin.isolation.process import Process
from tui2048.storage.files import lock

PER_PLAYER = 2
"""One for hints and one for a review, however many terminals they have open."""

_PATIENCE, _POLL = 4.0, 0.05
_IDLE_IF_WANTED, _IDLE = 1.0, 120.0
"""Seconds without a job after which an engine gives up its slot."""
_NICENESS = 10


class Slots(NamedTuple):
    folder: Path
    size: int

    @property
    def _waiting_mark(self) -> Path:
        return self.folder / "wanted"

    @property
    def wanted(self) -> bool:
        """Whether anyone is waiting."""
        with suppress(OSError):
            return time.time() - self._waiting_mark.stat().st_mtime < 10 * _POLL
        return False

    def take(self, deadline: float) -> BinaryIO:
        """The slot is held until the file is closed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        while time.monotonic() < deadline:
            for number in range(self.size):
                file = (self.folder / str(number)).open("ab")
                with suppress(OSError):
                    lock(file, 0)
                    return file
                file.close()
            self._waiting_mark.touch()
            time.sleep(_POLL)
        raise Problem("the server's engines are all busy; please try again in a moment")


class SlotProcess(Process):
    """It holds one of each of the `slots`, and calls `rest` when it should give them up."""

    def __init__(self, slots: Sequence[Slots], rest: Callable[[], None]) -> None:
        deadline = time.monotonic() + _PATIENCE
        with ExitStack() as held:
            for each in slots:
                held.enter_context(each.take(deadline))
            super().__init__(_spawn_at_low_priority)
            self._held = held.pop_all()
        self._used = time.monotonic()
        Thread(target=self._watch, args=(slots, rest), daemon=True).start()

    def ask(self, seconds: float, function: Callable[..., object], *arguments: object) -> Any:
        try:
            return super().ask(seconds, function, *arguments)
        finally:
            self._used = time.monotonic()

    def kill(self, *, wait: bool = False) -> None:
        super().kill(wait=wait)
        self._held.close()

    def _watch(self, slots: Sequence[Slots], rest: Callable[[], None]) -> None:
        while not self.killed:
            idle = time.monotonic() - self._used
            if idle > _IDLE or (idle > _IDLE_IF_WANTED and any(each.wanted for each in slots)):
                rest()
            time.sleep(_IDLE_IF_WANTED / 2)


def _spawn_at_low_priority(streams: Sequence[int]) -> int:
    """Start it at low priority, so that engines never delay a player's keys."""
    pid = spawn(streams)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, _NICENESS)
    with suppress(OSError):  # Linux may share time among sessions first, and this is its own.
        Path(f"/proc/{pid}/autogroup").write_text(str(_NICENESS))
    return pid
