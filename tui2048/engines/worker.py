"""Running an engine in a process of its own, where a hang or a crash costs nothing else."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from selectors import EVENT_READ, PollSelector
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Lock, Thread
from typing import Any, TypeVar

from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.sources import trusted_environment

T = TypeVar("T")

GRACE_SECONDS = 4
"""An engine that is this far past its budget has hung."""

PREPARE_SECONDS = 120


class Worker:
    """Runs jobs, one at a time. The process starts with the first, and again after a failure."""

    def __init__(self, catalog: Catalog, engine: HintEngine) -> None:
        self._load = catalog.owner("engine", engine.name).source.load
        self._name = engine.name
        self._process: _Process | None = None
        self._variant: Variant | None = None
        self._closed = False
        self._lock = Lock()

    def run(self, variant: Variant, ms: float, job: Callable[..., T], *arguments: object) -> T:
        """Return `job(checked, *arguments, ms)`, which must take little more than `ms`."""
        try:
            process = self._prepared(variant)
            result: T = process.ask((job, (*arguments, ms)), ms / 1000 + GRACE_SECONDS)
        except (Problem, OSError) as error:
            self.rest()
            cause = "cancelled" if self._closed else error
            raise Problem(f"engine {self._name}: {cause}") from None
        return result

    def rest(self) -> None:
        """End the process, without waiting for it. The next job starts another."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        """Stop for good, without waiting. Any thread may call this; a pending `run` raises."""
        self._closed = True
        self.rest()

    def _prepared(self, variant: Variant) -> "_Process":
        if variant != self._variant:
            self.rest()
        with self._lock:
            if self._closed:
                raise Problem("cancelled")
            if self._process:
                return self._process
            process = self._process = _Process()
        self._variant = variant
        process.ask((self._load, self._name, variant), PREPARE_SECONDS)
        return process


class _Process:
    """`worker_main` in a process group of its own, out of reach of the terminal's signals.

    A shell leads the group. It waits on a pipe that closes when this program ends, however it
    ends, and then kills the group. A thread could not: a stuck engine may hold the GIL.
    """

    def __init__(self) -> None:
        self._busy = Lock()
        self._keeper = _spawn(["/bin/sh", "-c", "read _; kill -s KILL 0"], DEVNULL, group=0)
        self._child = _spawn(
            [sys.executable, "-P", "-m", "tui2048.engines.worker_main"],
            PIPE,
            group=self._keeper.pid,
        )

    def ask(self, request: object, seconds: float) -> Any:
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        with self._busy:
            try:
                pickle.dump(request, requests)
                requests.flush()
                with PollSelector() as selector:
                    selector.register(replies, EVENT_READ)
                    answered = selector.select(seconds)
                reply = pickle.load(replies) if answered else None
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                raise Problem(self._cause_of_death()) from None
        if not answered:
            raise Problem(f"it gave no answer in {seconds:.0f} s")
        if isinstance(reply, Problem):
            raise reply
        return reply

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self._keeper.pid, signal.SIGKILL)
        Thread(target=self._reap, daemon=True).start()

    def _reap(self) -> None:
        with self._busy, suppress(OSError), self._keeper, self._child:
            pass  # Leaving the block closes their pipes and waits for them.

    def _cause_of_death(self) -> str:
        try:
            status = self._child.wait(GRACE_SECONDS)
        except TimeoutExpired:
            return "it stopped answering"
        if status < 0:
            return f"it crashed ({signal.strsignal(-status)})"
        return f"it exited with status {status}"


def _spawn(command: list[str], stdout: int, group: int) -> Popen[bytes]:
    environment = trusted_environment()
    return Popen(
        command, stdin=PIPE, stdout=stdout, stderr=DEVNULL, env=environment, process_group=group
    )
