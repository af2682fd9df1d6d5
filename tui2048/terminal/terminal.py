"""The terminal while the app runs: its input, its frames and its signals."""

import asyncio
import os
import signal
import termios
from contextlib import suppress
from typing import Protocol

from tui2048.render.glyphs import Charset
from tui2048.terminal.link import Link
from tui2048.terminal.modes import ENDING_SIGNALS, ENTER, HOVER_OFF, HOVER_ON, IN, LEAVE, Tty
from tui2048.terminal.parser import PATIENCE, PONG

_LAST_RESORT_SECONDS = 1.1
"""How long the app gets to end by itself after a signal."""

# Write a block at the start of the second row and ask where the cursor is. The answer for the first
# row would be the same as Shift-F3.
_WIDTH_PROBE, _IS_WIDE = "▄\x1b[6n", "\x1b[2;3R"


class Listener(Protocol):
    def received(self, token: str) -> None:
        """A character or an escape sequence has come."""

    def resized(self, width: int, height: int) -> None: ...

    def learned(self, charset: Charset) -> None:
        """The terminal has turned out to have this charset."""

    def ended(self, status: int) -> None:
        """A signal or a lost terminal ends the game, with this exit status."""


class Terminal:
    """Reads and writes on the event loop: no thread to hand over to, or to get stuck."""

    def __init__(self, tty: Tty, listener: Listener) -> None:
        self._tty, self._listener = tty, listener
        self._loop = asyncio.get_running_loop()
        self._parser = tty.parser
        self._timeout: asyncio.TimerHandle | None = None
        self._ending = False
        self._hovering = True
        self._probe_due = tty.wire.charset is Charset.UNICODE
        self.wire = tty.wire
        self.link = Link(tty.unsent, self.draw, self._gone)

    def open(self) -> None:
        for number in ENDING_SIGNALS:
            signal.signal(number, lambda number, _: self._end(128 + number))
        self._loop.add_signal_handler(signal.SIGWINCH, self._resized)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self.redraw)
        self._take()
        self._deliver_all(self._tty.typed_ahead)

    def close(self) -> None:
        if self._tty.entered:
            self._tty.entered = False
            self._loop.remove_reader(IN)
            self.link.finish(LEAVE, self._read, hurry=self._ending)
        self._tty.restore()

    def draw(self) -> None:
        if self._tty.entered:
            self.link.send_frame(self._frame)

    def redraw(self) -> None:
        """Set the modes and draw every cell again, whatever has become of them."""
        if self._tty.entered:
            self._tty.entered = False
            self._take()

    def suspend(self) -> None:
        """Stop as Ctrl-Z would. With no shell to continue us, the kernel ignores the signal."""
        self.close()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        stopped = os.getpid()
        with suppress(OSError):
            if os.tcgetpgrp(IN) == os.getpgrp():
                stopped = 0  # The whole job, or the shell would go on waiting for a wrapper.
        os.kill(stopped, signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        if not self._ending:
            self._take()

    def _take(self) -> None:
        try:
            self._tty.make_raw()
        except termios.error:
            self._end(128 + signal.SIGHUP)
            return
        self._loop.add_reader(IN, self._read)
        if not self._tty.entered:
            self._tty.entered = self._hovering = True
            self.wire.forget()
            self.link.send(ENTER)
        self._listener.resized(*self._tty.measure())
        self.draw()

    def _resized(self) -> None:
        self.wire.forget()  # The size may have changed and come back, which spoils the screen too.
        self._listener.resized(*self._tty.measure())
        self.draw()

    def _frame(self) -> str:
        extras = ""
        if self._probe_due:
            self._probe_due = False
            extras = self.wire.scribble(1, _WIDTH_PROBE, 2)
        if self._hovering == self.link.slow:
            self._hovering = not self._hovering
            extras += HOVER_ON if self._hovering else HOVER_OFF
        return extras + self.wire.flush()

    def _read(self) -> None:
        try:
            data = os.read(IN, 1 << 14)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._gone()
            return
        self._deliver_all(self._parser.feed(data))

    def _deliver_all(self, tokens: list[str]) -> None:
        if self._timeout is not None:
            self._timeout.cancel()
        for token in tokens:
            self._deliver(token)
        if self._parser.waiting:
            self._timeout = self._loop.call_later(PATIENCE, self._time_out)

    def _time_out(self) -> None:
        for token in self._parser.time_out():
            self._deliver(token)

    def _deliver(self, token: str) -> None:
        if token == PONG:
            self.link.answered()
        elif token == _IS_WIDE:
            self.wire.use_charset(Charset.EAST_ASIAN)
            self._listener.learned(Charset.EAST_ASIAN)
        elif self._tty.entered:
            self._listener.received(token)

    def _gone(self) -> None:
        self._loop.remove_reader(IN)
        self.link.abandon()
        if self._tty.entered:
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
                self._loop.call_soon_threadsafe(self._listener.ended, status)
