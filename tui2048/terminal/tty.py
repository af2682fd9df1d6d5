"""Taking over a POSIX terminal, and always giving it back."""

import asyncio
import os
import signal
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tui2048.terminal.link import PONG, Link
from tui2048.terminal.parser import PATIENCE, InputParser
from tui2048.terminal.wire import Wire

_IN, _OUT = 0, 1
# The alternate screen; clicks and drags but no other motion, in SGR encoding; marked pastes.
_MODES = (1049, 1000, 1002, 1006, 2004)
_ENTER = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m" + "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES)) + "\x1b[?7h\x1b[?25h"

_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_LAST_RESORT_SECONDS = 1.1
"""How long the app gets to end by itself, which it cannot while a plugin's action hangs."""


class Terminal:
    """Reads and writes on the event loop: no thread to hand over to, or to get stuck."""

    def __init__(
        self,
        on_input: Callable[[str], None],
        on_resize: Callable[[int, int], None],
        on_end: Callable[[int], None],
    ) -> None:
        """`on_end` is given the exit status when a signal or a lost terminal ends the game."""
        self._on_input, self._on_resize, self._on_end = on_input, on_resize, on_end
        self._loop = asyncio.get_running_loop()
        self._parser = InputParser()
        self._timeout: asyncio.TimerHandle | None = None
        self._modes_before: list[Any] | None = None
        self._taken = self._ending = False
        self.wire = Wire()
        self.link = Link(_OUT, self.draw, self._gone)

    def open(self) -> None:
        for number in _ENDING_SIGNALS:
            signal.signal(number, lambda number, _: self._end(128 + number))
        self._loop.add_signal_handler(signal.SIGWINCH, self._measure)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._continued)
        self._take()

    def close(self) -> None:
        if self._taken:
            self._taken = False
            self._loop.remove_reader(_IN)
            self.link.send(_LEAVE)
            self.link.drain(self._read, _IN, hurry=self._ending)
        if self._modes_before is not None:
            with suppress(termios.error):
                termios.tcflush(_IN, termios.TCIFLUSH)
                termios.tcsetattr(_IN, termios.TCSANOW, self._modes_before)
            self._modes_before = None

    def draw(self) -> None:
        if self._taken:
            self.link.send_frame(self.wire.flush)

    def suspend(self) -> None:
        """Stop as Ctrl-Z would. With no shell to continue us, the kernel ignores the signal."""
        self.close()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        stopped = os.getpid()
        with suppress(OSError):
            if os.tcgetpgrp(_IN) == os.getpgrp():
                stopped = 0  # The whole job, or the shell would go on waiting for a wrapper.
        os.kill(stopped, signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        if not self._ending:
            self._take()

    def _continued(self) -> None:
        if self._taken:
            self._take()

    def _take(self) -> None:
        try:
            termios.tcdrain(_IN)  # In the background, this stops us until `fg`.
            self._modes_before = self._modes_before or termios.tcgetattr(_IN)
            tty.setraw(_IN, termios.TCSANOW)
        except termios.error:
            self._end(128 + signal.SIGHUP)
            return
        self._taken = True
        self._loop.add_reader(_IN, self._read)
        self.link.send(_ENTER)
        self._measure()

    def _measure(self) -> None:
        with suppress(OSError):
            width, height = os.get_terminal_size(_OUT)
            width, height = width or 80, height or 24
            self.wire.resize(width, height)
            self._on_resize(width, height)

    def _read(self) -> None:
        try:
            data = os.read(_IN, 1 << 14)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._gone()
            return
        if self._timeout is not None:
            self._timeout.cancel()
        for token in self._parser.feed(data):
            self._deliver(token)
        if self._parser.waiting:
            self._timeout = self._loop.call_later(PATIENCE, self._time_out)

    def _time_out(self) -> None:
        for token in self._parser.time_out():
            self._deliver(token)

    def _deliver(self, token: str) -> None:
        if token == PONG:
            self.link.answered()
        elif self._taken:
            self._on_input(token)

    def _gone(self) -> None:
        self._loop.remove_reader(_IN)
        self.link.abandon()
        if self._taken:
            self._end(128 + signal.SIGHUP)

    def _end(self, status: int) -> None:
        def last_resort(*_: object) -> None:
            self.close()
            os._exit(status)

        if not self._ending:
            self._ending = True
            signal.signal(signal.SIGALRM, last_resort)
            signal.setitimer(signal.ITIMER_REAL, _LAST_RESORT_SECONDS)
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._on_end, status)
