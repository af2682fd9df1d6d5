"""Carrying bytes between an SSH channel and the process of its visit."""

import asyncio
import os
import socket
import termios
import time
from contextlib import suppress

from asyncssh import SSHServerChannel

from tui2048.terminal.parser import PONG

_PONG = PONG.encode()
_BURST, _BYTES_A_SECOND = 64 << 10, 16 << 10
"""Input beyond this waits its turn. It is far more than keys and a mouse can send."""


class Relay:
    """Neither side can make the other's bytes pile up: what cannot be sent is not read."""

    def __init__(self, channel: SSHServerChannel[bytes], *, terminal: bool) -> None:
        self._channel, self._terminal = channel, terminal
        self._loop = asyncio.get_running_loop()
        pair = os.openpty() if terminal else [end.detach() for end in socket.socketpair()]
        self._near, self.far = pair
        """`far` is for the process, and is the caller's to close."""
        os.set_blocking(self._near, False)
        self.last_key = self._paid_until = time.monotonic()
        self._unwritten = bytearray()
        self._held_back: asyncio.TimerHandle | None = None
        self._input_ended = self._closed = False
        self.read_on()

    def resize(self, width: int, height: int) -> None:
        if self._terminal and not self._closed:
            with suppress(termios.error):
                termios.tcsetwinsize(self._near, (height, width))

    # Towards the player

    def read_on(self) -> None:
        if not self._closed:
            self._loop.add_reader(self._near, self._read)

    def pause(self) -> None:
        if not self._closed:
            self._loop.remove_reader(self._near)

    def _read(self) -> bool:
        try:
            data = os.read(self._near, 1 << 15)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self.pause()
        elif not self._channel.is_closing():
            self._channel.write(data)
        return bool(data)

    # Towards the game

    def write(self, data: bytes) -> None:
        if self._closed:
            return
        now = time.monotonic()
        if data.replace(_PONG, b""):  # A terminal answers the game's pings with nobody there.
            self.last_key = now
        self._paid_until = max(self._paid_until, now) + len(data) / _BYTES_A_SECOND
        if (wait := self._paid_until - now - _BURST / _BYTES_A_SECOND) > 0 and not self._held_back:
            self._held_back = self._loop.call_later(wait, self._let_through)
        self._unwritten += data
        self._write()
        if self._unwritten or self._held_back:
            self._channel.pause_reading()
        if self._unwritten:
            self._loop.add_writer(self._near, self._on_writable)

    def end_input(self) -> None:
        """Pass on the end of input, which ends a plain game. A pty cannot carry one."""
        self._input_ended = True
        if not (self._terminal or self._unwritten or self._closed):
            with suppress(OSError), socket.socket(fileno=os.dup(self._near)) as near:
                near.shutdown(socket.SHUT_WR)

    def _write(self) -> None:
        try:
            del self._unwritten[: os.write(self._near, self._unwritten)]
        except BlockingIOError:
            pass
        except OSError:
            self._unwritten.clear()

    def _on_writable(self) -> None:
        self._write()
        if not self._unwritten:
            self._loop.remove_writer(self._near)
            if self._input_ended:
                self.end_input()
            self._take_more()

    def _let_through(self) -> None:
        self._held_back = None
        self._take_more()

    def _take_more(self) -> None:
        if not (self._unwritten or self._held_back or self._closed):
            self._channel.resume_reading()

    def close(self) -> None:
        """Pass on the last of the output, and hang up."""
        if not self._closed:
            while not self._channel.is_closing() and self._read():
                pass
            self.pause()
            self._loop.remove_writer(self._near)
            self._closed = True
            os.close(self._near)
