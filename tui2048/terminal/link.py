"""Writing to a terminal that may be slow, stalled or gone, without ever waiting for it."""

import asyncio
import select
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from tui2048.terminal.modes import IN, OUT, write_without_waiting
from tui2048.terminal.parser import PING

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
    is therefore followed by a ping, whose answer shows when the frame has arrived.
    """

    def __init__(
        self, backlog: bytearray, on_clear: Callable[[], None], on_gone: Callable[[], None]
    ) -> None:
        self._on_clear, self._on_gone = on_clear, on_gone
        self._loop = asyncio.get_running_loop()
        self._backlog = backlog
        if backlog:
            self._loop.add_writer(OUT, self._on_writable)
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
                frame += self._ping()
            self.send(frame)

    def send(self, text: str) -> None:
        waiting = bool(self._backlog)
        self._backlog += text.encode()
        if not waiting:
            self._write()
            if self._backlog:
                self._loop.add_writer(OUT, self._on_writable)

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

    def finish(self, last: str, read: Callable[[], None], *, hurry: bool) -> None:
        """Send `last`, and `read` the answers and mouse reports still due, or the shell would."""
        self.send(last if self._quickest is None else last + self._ping())
        self._loop.remove_writer(OUT)
        began = monotonic()
        with suppress(OSError):
            while self._backlog or self._answer_due():
                patience = _HURRIED if hurry else _LAST_WRITE if self._backlog else _LAST_ANSWER
                if monotonic() > began + patience:
                    break
                writers = [OUT] if self._backlog else []
                readable, writable, _ = select.select([IN], writers, [], 0.02)
                if writable:
                    self._write()
                if readable:
                    read()
        self.abandon()

    def abandon(self) -> None:
        self._loop.remove_writer(OUT)
        self._backlog.clear()
        self._pings.clear()

    def _ping(self) -> str:
        self._pings.append(monotonic())
        return PING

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
            self._loop.remove_writer(OUT)
            self._on_clear()

    def _write(self) -> None:
        try:
            del self._backlog[: write_without_waiting(self._backlog)]
        except OSError:
            self.abandon()
            self._on_gone()
