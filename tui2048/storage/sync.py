"""Disk work that waits a moment, away from the input path, and is tried until it succeeds."""

import threading
from collections.abc import Callable

_DELAY = 1.0
"""Seconds from a move to its sync: the most that a power cut can cost. A kill costs nothing."""

Job = Callable[[], bool]
"""Returns whether it is done."""


class Syncer:
    def __init__(self) -> None:
        self._jobs: dict[Job, None] = {}
        self._lock, self._running = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None

    def soon(self, *jobs: Job) -> None:
        """Run these in order. One that is already waiting runs once."""
        with self._lock:
            for job in jobs:
                self._jobs.pop(job, None)
                self._jobs[job] = None
            if self._jobs and self._timer is None:
                self._start_timer()

    def run(self) -> None:
        with self._running:
            self.soon(*[job for job in self._take() if not job()])

    def close(self) -> None:
        """Try every job one last time."""
        with self._running:
            for job in self._take():
                job()

    def _start_timer(self) -> None:
        self._timer = threading.Timer(_DELAY, self.run)
        self._timer.daemon = True
        self._timer.start()

    def _take(self) -> list[Job]:
        with self._lock:
            jobs, self._jobs = list(self._jobs), {}
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None
        return jobs
