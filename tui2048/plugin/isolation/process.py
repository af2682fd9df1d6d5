"""The game's end of a plugin's process. No read, write or wait in it is without a time limit."""

import os
import select
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from tui2048.core.text import Problem
from tui2048.plugin import debug
from tui2048.plugin.guard import Lost, Overdue
from tui2048.plugin.isolation import dumps
from tui2048.plugin.isolation.launch import spawn
from tui2048.plugin.isolation.stopwatch import Stopwatch
from tui2048.plugin.isolation.wire import HEADER_BYTES, MAX_REPLY_BYTES, decode_reply, encode

_GRACE_SECONDS = 1
"""How long a process may take to finish a reply, or to end once it has begun to."""

_DUMP_SECONDS = 0.1


class Ended(Lost):
    """The process died."""

    def __init__(self, status: int, place: str) -> None:
        super().__init__(
            f"it crashed ({signal.strsignal(-status)})"
            if status < 0
            else f"it exited with status {status}",
            place,
        )
        self.status = status


class Process:
    """One thread at a time may ask, and any may kill. `child` describes the requests."""

    def __init__(self, launch: Callable[[Sequence[int]], int] = spawn) -> None:
        if not hasattr(select, "poll"):
            raise Problem("engines and plugins with code cannot run on native Windows; use WSL")
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        lifeline, self._lifeline = os.pipe()
        streams = [requests, replies, lifeline]
        if debug.enabled:
            streams.append(os.dup(debug.descriptor))
        try:
            self._pid = launch(streams)
        except OSError:
            _close(self._requests, self._replies, self._lifeline)
            raise
        finally:
            _close(*streams)
        os.set_blocking(self._requests, False)
        self.killed = False
        self._status: int | None = None
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._using_pipes, self._using_pid = Lock(), Lock()
        self._reaper = Thread(target=self._reap, daemon=True)

    def ask(self, seconds: float, function: Callable[..., object], *arguments: object) -> Any:
        self.send(function, *arguments)
        return self.receive(seconds, Stopwatch())

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        """Start on a request, without waiting."""
        self._unsent = memoryview(encode((function, arguments)))
        self._exchange(0)

    def receive(self, seconds: float, stopwatch: Stopwatch) -> Any:
        """Return the reply, or raise it if it is a `Problem`. Without one, kill the process."""
        try:
            over = stopwatch.wait(self._exchange, seconds)
            # A reply that was ready in time may be too long to have fitted in the pipe.
            if not (over or (self._received and Stopwatch().wait(self._exchange, _GRACE_SECONDS))):
                raise Overdue(f"it gave no answer in {seconds:.0f} s", self._stuck_at())
            if not self._has_reply():
                raise self._failure()
            reply = decode_reply(bytes(self._received[HEADER_BYTES:]))
        except BaseException:
            self.kill()
            raise
        self._received.clear()
        if isinstance(reply, Problem):
            raise reply
        return reply

    def kill(self, *, wait: bool = False) -> None:
        """End the process, and those that it started."""
        with self._using_pid:
            if not self.killed:
                self.killed = True
                with suppress(OSError):
                    os.killpg(self._pid, signal.SIGKILL)
                if self._status is None:  # A fork has no group of its own at first.
                    with suppress(OSError):
                        os.kill(self._pid, signal.SIGKILL)
                self._reaper.start()
        if wait:
            self._reaper.join(_GRACE_SECONDS)

    def _exchange(self, seconds: float) -> bool:
        """Move what the pipes take or hold. Return whether there is no more to wait for."""
        with self._using_pipes:
            if self.killed:
                return True
            poll = select.poll()
            poll.register(self._replies, select.POLLIN)
            if self._unsent:
                poll.register(self._requests, select.POLLOUT)
            ready = dict(poll.poll(seconds * 1000))
            if self._requests in ready:
                try:
                    self._unsent = self._unsent[os.write(self._requests, self._unsent) :]
                except BrokenPipeError:
                    return True
            if self._replies in ready:
                self._received += (more := os.read(self._replies, 1 << 20))
                return not more or self._has_reply() or len(self._received) > MAX_REPLY_BYTES
        # Its own children may hold the pipe open after it.
        return not ready and self._has_exited()

    def _has_reply(self) -> bool:
        return len(self._received) >= HEADER_BYTES + int.from_bytes(self._received[:HEADER_BYTES])

    def _has_exited(self, pause: float = 0) -> bool:
        with self._using_pid:
            if self._status is None:
                try:
                    pid, status = os.waitpid(self._pid, os.WNOHANG)
                    self._status = os.waitstatus_to_exitcode(status) if pid else None
                except ChildProcessError:  # Where SIGCHLD is ignored, the status is not kept.
                    self._status = 0
        if self._status is None and pause:
            time.sleep(min(pause, 0.002))
        return self._status is not None

    def _failure(self) -> Problem:
        if len(self._received) > MAX_REPLY_BYTES:
            return Lost(f"its answer is over the limit of {MAX_REPLY_BYTES >> 20} MiB")
        Stopwatch().wait(self._has_exited, _GRACE_SECONDS)
        if self._status is None:
            return Lost("it stopped answering")
        return Ended(self._status, dumps.place_in(bytes(self._received)))

    def _stuck_at(self) -> str:
        with self._using_pid:
            if not self.killed and self._status is None:
                dumps.request(self._pid)
        Stopwatch().wait(self._exchange, _DUMP_SECONDS)
        return dumps.place_in(bytes(self._received))

    def _reap(self) -> None:
        with self._using_pipes:
            _close(self._requests, self._replies, self._lifeline)
        with suppress(ChildProcessError):
            if self._status is None:
                os.waitpid(self._pid, 0)


def _close(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.close(descriptor)
