"""A plugin that is loaded in a process of its own, and keeps its state there between calls."""

from __future__ import annotations

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.plugin.answers import Answer
from tui2048.plugin.guard import Closed, Fault, Lost, guarded
from tui2048.plugin.isolation import hosted
from tui2048.plugin.isolation.launch import fork, spawn
from tui2048.plugin.isolation.mirror import Mirror
from tui2048.plugin.isolation.process import Ended, Process
from tui2048.plugin.isolation.stopwatch import Stopwatch
from tui2048.plugin.loaded import Declared, Loaded, Support
from tui2048.plugin.sources import Source

_BACKGROUND_SECONDS = 20
"""The limit for work that nobody is held up by."""

_GRACE_SECONDS = 0.5
"""How long a process has to wind up before it is killed."""


class Call:
    """A request to a plugin, which its caller may wait for, come back to, or withdraw."""

    def __init__(self, seconds: float, then: Callable[[Any], None] | None, *request: Any) -> None:
        self.seconds, self._then, self.request = seconds, then, request
        self.outcome: Any = None
        """The result or a `Problem`, once it is `done`."""
        self.done = threading.Event()
        self._claim = threading.Lock()

    def claim(self) -> bool:
        """Whoever is first, to run the call or to withdraw it, gets True."""
        return self._claim.acquire(blocking=False)

    def finish(self, outcome: object) -> None:
        self.outcome = outcome
        self.done.set()
        if self._then:
            self._then(outcome)

    def wait(self, seconds: float) -> bool:
        return Stopwatch().wait(self.done.wait, seconds)

    def result(self) -> Any:
        self.done.wait()
        if isinstance(self.outcome, Problem):
            raise self.outcome
        return self.outcome


class Host:
    """Stands in for `Loaded`. A thread makes the calls in order, so no caller has to wait."""

    def __init__(self, source: Source, *, fresh: bool = False) -> None:
        """Begin to load the plugin. `finish_loading` waits for it."""
        self._source = source
        self._calls: SimpleQueue[Call | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._supports: dict[Variant, Call] = {}
        self._failure: Problem | None = None
        """Why no more calls can be made."""
        self._queueing = threading.Lock()
        self._start(fork if threading.active_count() == 1 and not fresh else spawn)

    def finish_loading(self, seconds: float, stopwatch: Stopwatch) -> tuple[Declared, float]:
        """Return what the plugin declares, and how long it took to load."""
        try:
            reply: tuple[Declared, float] = self._process.receive(seconds, stopwatch)
        except Ended as ended:
            how = f"ended the process with status {ended.status}"
            cause = ended.cause if ended.status < 0 else f"it {how}"
            raise Fault(f"loading {cause}", ended.place) from None
        return reply

    def call(
        self, seconds: float, *request: object, then: Callable[[Any], None] | None = None
    ) -> Call:
        """Queue a request: a function of `Loaded`, and its other arguments.

        If it runs for `seconds`, the process is killed. `then` is given the outcome.
        """
        call = Call(seconds, then, *request)
        with self._queueing:
            if (failure := self._failure) is None:
                self._calls.put(call)
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, daemon=True)
                    self._thread.start()
        if failure is not None:
            call.finish(failure)
        return call

    def support(self, variant: Variant, seconds: float) -> Support:
        """The plugin is asked once. If it is late, its engines are left out until it answers."""
        behind = not all(call.done.is_set() for call in self._supports.values())
        if variant not in self._supports:
            self._supports[variant] = self.call(_BACKGROUND_SECONDS, Loaded.support, variant)
        call = self._supports[variant]
        if not call.wait(0 if behind else seconds):
            return Support({}, ["supports: no answer yet, so its engines are left out"])
        try:
            support: Support = call.result()
        except Problem as problem:
            return Support({}, [f"supports: {problem}"])
        return support

    def run(self, *request: Any) -> Answer:
        call = self.start(None, *request)
        if not call.wait(call.seconds) and call.claim():
            raise Problem("its plugin is still busy with something else")
        answer: Answer = call.result()
        return answer

    def start(
        self, done: Callable[[Any], None] | None, kind: str, name: str, seconds: float, *more: Any
    ) -> Call:
        # The process interrupts the function itself if it can, which keeps the plugin's state.
        limit = seconds + _GRACE_SECONDS
        return self.call(limit, Loaded.run, kind, name, seconds, *more, then=done)

    def close(self) -> None:
        if self._thread is not None and self._failure is None and not self._process.killed:
            self.call(_GRACE_SECONDS, hosted.leave).wait(_GRACE_SECONDS)
        with self._queueing:
            self._failure = Closed("the plugin is closed")
            self._calls.put(None)
        self._process.kill(wait=True)

    def _start(self, launch: Callable[..., int]) -> None:
        with guarded():
            self._process = Process(launch)
        self._mirror = Mirror()
        self._process.send(hosted.load, self._source)

    def _work(self) -> None:
        while call := self._calls.get():
            if self._process.killed and self._failure is None:
                self._restart()
            if call.claim():
                call.finish(self._failure or self._ask(call))
        self._process.kill()  # It may have been restarted as the host was closed.

    def _ask(self, call: Call) -> object:
        function, *arguments = call.request
        try:
            with guarded():
                return self._process.ask(call.seconds, function, *map(self._mirror.pack, arguments))
        except Problem as problem:
            return self._failure or problem

    def _restart(self) -> None:
        try:
            self._start(spawn)
            self.finish_loading(_BACKGROUND_SECONDS, Stopwatch())
        except Problem as problem:
            self._failure = Lost(f"its plugin did not load again: {problem}")
            self._process.kill()
