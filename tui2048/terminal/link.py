"""Writing to a terminal that may be slow, stalled or gone, without ever waiting for it."""

import asyncio
import os
import select
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

PING, PONG = "\x1b[5n", "\x1b[0n"
"""A request for the terminal's status, and its answer."""

_QUEUEING = 0.08
"""Seconds beyond the quickest round trip after which output must be waiting in a queue."""

_GIVE_UP = 3.0
"""Seconds after which an answer is taken to be lost."""

_STAYS_SLOW = 5.0

# Seconds to wait on the way out: after a signal, for the last answer, and for the last write.
_HURRIED, _LAST_ANSWER, _LAST_WRITE = 0.7, 1.5, 10.0


class Link:
    """Knows when output is backing up, so that frames can be skipped in place of queued.

    sshd accepts megabytes before a write would block, so that alone tells us too late. Each frame
    is therefore followed by a ping, whose answer shows when the frame was really drawn.
    """

    def __init__(self, fd: int, on_clear: Callable[[], None], on_gone: Callable[[], None]) -> None:
        self._fd, self._on_clear, self._on_gone = fd, on_clear, on_gone
        self._loop = asyncio.get_running_loop()
        self._backlog = bytearray()
        self._pings: deque[float] = deque()
        self._quickest: float | None = None
        self._slow_until = 0.0
        self._retry: asyncio.TimerHandle | None = None

    @property
    def slow(self) -> bool:
        """Whether output has backed up lately."""
        return monotonic() < self._slow_until

    def send_frame(self, draw: Callable[[], str]) -> None:
        """Send what `draw` returns, unless output is backed up. Then `on_clear` comes later."""
        if self._backed_up():
            self._slow_until = monotonic() + _STAYS_SLOW
            if self._pings and self._retry is None:
                self._retry = self._loop.call_later(_GIVE_UP, self._give_up)
        elif frame := draw():
            if self._quickest is not None or not self._pings:  # Not all terminals answer.
                self._pings.append(monotonic())
                frame += PING
            self.send(frame)

    def send(self, text: str) -> None:
        waiting = bool(self._backlog)
        self._backlog += text.encode()
        if not waiting:
            self._write()
            if self._backlog:
                self._loop.add_writer(self._fd, self._on_writable)

    def answered(self) -> None:
        if self._pings:
            took = monotonic() - self._pings.popleft()
            self._quickest = min(took, self._quickest or took)
            if took > self._quickest + _QUEUEING:
                self._slow_until = monotonic() + _STAYS_SLOW
        if self._retry is not None:
            self._retry.cancel()
            self._retry = None
        self._on_clear()

    def drain(self, read: Callable[[], None], read_fd: int, *, hurry: bool) -> None:
        """Finish writing, and `read` the answers still due, lest they land in the shell."""
        self._loop.remove_writer(self._fd)
        began = monotonic()
        with suppress(OSError):
            while self._backlog or self._answer_due():
                patience = _HURRIED if hurry else _LAST_WRITE if self._backlog else _LAST_ANSWER
                if monotonic() > began + patience:
                    break
                writers = [self._fd] if self._backlog else []
                readable, writable, _ = select.select([read_fd], writers, [], 0.02)
                if writable:
                    self._write()
                if readable:
                    read()
        self.abandon()

    def abandon(self) -> None:
        self._loop.remove_writer(self._fd)
        self._backlog.clear()
        self._pings.clear()

    def _answer_due(self) -> bool:
        if self._quickest is None and self._pings:
            return monotonic() - self._pings[0] < _HURRIED / 2  # It may never answer.
        return bool(self._pings)

    def _backed_up(self) -> bool:
        if self._backlog:
            return True
        if self._quickest is None or not self._pings:
            return False
        return monotonic() - self._pings[0] > self._quickest + _QUEUEING

    def _give_up(self) -> None:
        self._retry = None
        self._pings.clear()
        self._on_clear()

    def _on_writable(self) -> None:
        self._write()
        if not self._backlog:
            self._loop.remove_writer(self._fd)
            self._on_clear()

    def _write(self) -> None:
        # The shell shares this flag with us, so it is never left set.
        try:
            os.set_blocking(self._fd, False)
            try:
                del self._backlog[: os.write(self._fd, self._backlog)]
            finally:
                os.set_blocking(self._fd, True)
        except BlockingIOError:
            pass
        except OSError:
            self.abandon()
            self._on_gone()
