"""Running an engine in a process of its own, where a hang or a crash costs nothing else."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from tui2048.core.board import Board
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.checked import GRACE_SECONDS, prepare_engine
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.guard import Lost, fault
from tui2048.plugin.isolation.process import Process

T = TypeVar("T")

_KILL_SECONDS = 1
"""The worker interrupts an engine that hangs, and says where. If it cannot, it is killed."""

PREPARE_SECONDS = 120


class Cancelled(Problem):
    """The worker was closed before it answered. The engine is not at fault."""


class Worker:
    """Runs jobs, one at a time. The process starts with the first, and again after a failure."""

    def __init__(self, catalog: Catalog, engine: HintEngine) -> None:
        self._source = catalog.owner("engine", engine.name).source
        self._place = catalog.place("engine", engine.name)
        self._name, self._start = engine.name, catalog.start_engine
        self._process: Process | None = None
        self._variant: Variant | None = None
        self._closed = False
        self._lock = Lock()
        self._one_job = Lock()
        """A screen may ask while the screen before it still waits for its answer."""

    def run(
        self, variant: Variant, ms: float, board: Board, job: Callable[..., T], subject: object
    ) -> T:
        """Return `job(checked, subject, ms)`, which must take little more than `ms`.

        `board` is the first position that the job shows the engine.
        """
        try:
            with self._one_job:
                process = self._prepared(variant)
                result: T = process.ask(ms / 1000 + GRACE_SECONDS + _KILL_SECONDS, job, subject, ms)
        except (Problem, OSError) as error:
            self.rest()
            if self._closed:
                raise Cancelled(f"engine {self._name}: cancelled") from None
            said = str(error)
            if isinstance(error, Lost):
                at = "at" if subject is board else "at or soon after"
                said = f'{fault(error, self._place)}, {at} "{board}"'
            raise Problem(f"engine {self._name}: {said}") from None
        return result

    def rest(self) -> None:
        """End the process, without waiting for it. The next job starts another."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()

    def _rest_unless_busy(self) -> None:
        if self._one_job.acquire(blocking=False):
            self.rest()
            self._one_job.release()

    def close(self) -> None:
        """Stop for good, from any thread, without waiting. A pending `run` raises `Cancelled`."""
        self._closed = True
        self.rest()

    def _prepared(self, variant: Variant) -> Process:
        if variant != self._variant:
            self.rest()
        with self._lock:
            if self._closed:
                raise Cancelled
            if self._process:
                return self._process
        process = self._start(self._rest_unless_busy) if self._start else Process()  # It may wait.
        with self._lock:
            self._process = process
            if self._closed:
                raise Cancelled
        self._variant, source = variant, self._source
        process.ask(PREPARE_SECONDS, prepare_engine, source.load, source.name, self._name, variant)
        return process
