"""A real pty with a terminal emulator on its far side, to play through as a person would."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

COMMAND = str(Path(sys.executable).with_name("tui2048"))
PATIENCE = 30
"""Seconds before a wait counts as a hang. It synchronises nothing."""

PING, PONG = b"\x1b[5n", b"\x1b[0n"
ARROW_KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
ARROW_LABELS = {"up": "▲", "down": "▼", "right": "►", "left": "◄"}


def click(x, y, button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, *, answers=True, controlling=True):
        self.screen = pyte.Screen(*size)
        if answers:
            self.screen.write_process_input = self.send
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | (env or {}),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, data):
        os.write(self.master, data.encode() if isinstance(data, str) else data)

    def receive(self, timeout, most=1 << 16):
        """The next bytes, not yet shown on the screen."""
        ready = select.select([self.master], [], [], timeout)[0]
        return os.read(self.master, most) if ready else b""

    def show(self, data):
        self.output += data
        self._stream.feed(data)

    def read(self, timeout=0.05):
        data = self.receive(timeout)
        self.show(data)
        return data

    def wait(self, wanted):
        """Read until the screen has some text, or until a function returns something true."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE
        while not (result := holds()):
            ended = self.process.poll() is not None
            hopeless = not self.read() and ended and not holds()
            assert not hopeless and time.monotonic() < deadline, f"{wanted!r}\n{self.text}"
        return result

    def wait_for_frame(self):
        """Read to the end of the frame that is arriving. The game ends each with a ping."""
        self.wait(lambda: self.output.endswith(PING))

    def wait_for_exit(self):
        self.wait(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def find(self, text):
        """Where `text` starts, lowest on the screen first."""
        self.wait(text)
        y, line = [(y, line) for y, line in enumerate(self.screen.display) if text in line][-1]
        return line.index(text), y

    def click(self, text):
        self.send(click(*self.find(text)))

    def board(self):
        """The classic board as an 80x24 screen shows it, in the form of a POSITION."""
        lines = self.screen.display
        return "/".join(
            " ".join(lines[5 + 4 * row][23 + 9 * col :][:7].strip(" ·.") or "0" for col in range(4))
            for row in range(4)
        )

    def wait_for_board(self, board):
        self.wait(lambda: self.board() == str(board))

    @property
    def restored(self):
        """Whether the line settings and every mode that was switched are as they were."""
        switches = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        usually_on = (b"7", b"25")
        return termios.tcgetattr(self.slave) == self.modes_before and all(
            state == (b"h" if mode in usually_on else b"l") for mode, state in switches.items()
        )
