"""Taking over a POSIX terminal, and giving it back as it was."""

import os
import signal
import termios
import tty
from contextlib import suppress
from typing import Any

from tui2048.terminal.parser import InputParser
from tui2048.terminal.wire import Wire

IN, OUT = 0, 1
ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)

# The alternate screen; clicks, drags and other motion, in SGR encoding; marked pastes.
_MODES = (1049, 1000, 1002, 1003, 1006, 2004)
ENTER = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"
# The screen is cleared for terminals that have no alternate one, as GNU screen has not by default.
LEAVE = "\x1b[0m\x1b[H\x1b[J" + "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES))
LEAVE += "\x1b[?7h\x1b[?25h"
HOVER_ON, HOVER_OFF = "\x1b[?1003h", "\x1b[?1003l\x1b[?1002h"


class Tty:
    """The terminal's line settings, and what it shows. It needs no event loop."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.entered = False
        """Whether `ENTER` has been sent, and `LEAVE` not yet."""
        self.unsent = bytearray()
        """Output that the terminal has not yet taken."""
        self.parser = InputParser()
        self.typed_ahead: list[str] = []
        """Input that was read before the app ran, and is left for it."""
        self._settings_before: list[Any] | None = None

    def make_raw(self) -> None:
        """Raise `termios.error` if the terminal has gone."""
        termios.tcdrain(IN)  # In the background, this stops us until `fg`.
        self._settings_before = self._settings_before or termios.tcgetattr(IN)
        tty.setraw(IN, termios.TCSANOW)

    def restore(self) -> None:
        if self._settings_before is not None:
            with suppress(termios.error):
                termios.tcflush(IN, termios.TCIFLUSH)
                termios.tcsetattr(IN, termios.TCSANOW, self._settings_before)
            self._settings_before = None

    def measure(self) -> tuple[int, int]:
        """The terminal's size. If that has changed, the wire starts afresh."""
        with suppress(OSError):
            width, height = os.get_terminal_size(OUT)
            if (size := (width or 80, height or 24)) != self.wire.size:
                self.wire.resize(*size)
        return self.wire.size


def write_without_waiting(data: bytes | bytearray) -> int:
    """Return how many bytes the terminal took."""
    os.set_blocking(OUT, False)  # The shell shares this flag with us, so it is never left set.
    try:
        return os.write(OUT, data)
    except BlockingIOError:
        return 0
    finally:
        os.set_blocking(OUT, True)
