"""One SSH session, which is the game, or `top`, or a refusal."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress

from asyncssh import EXTENDED_DATA_STDERR, SSHServerChannel, SSHServerSession

from tui2048.server.log import report
from tui2048.server.relay import Relay
from tui2048.server.roster import Roster
from tui2048.server.visit import OUT_OF_MEMORY, REFUSED, Visit, terminal_description
from tui2048.terminal.modes import LEAVE

_COMMANDS = ((), ("top",), ("top", "--json"))
_NO_SUCH_COMMAND = "This server has only the game, which needs no command, and `top [--json]`."
_FAULT = "The game stopped because of a fault on the server. Connect again to carry on."
_USUAL_ENDS = (0, REFUSED, *(128 + number for number in (signal.SIGINT, signal.SIGQUIT)))


class Channel(SSHServerSession[bytes]):
    """What it does not override, such as a subsystem or a signal, asyncssh refuses or ignores."""

    def __init__(
        self, roster: Roster, player: str, address: str, busy: Callable[[int], None]
    ) -> None:
        """`busy` hears 1 when a process starts for it, and -1 when that has ended."""
        self._roster, self._player, self._address, self._busy = roster, player, address, busy
        self._relay: Relay | None = None
        self._control: socket.socket | None = None
        self._terminal = False
        self._farewell = ""

    @property
    def last_key(self) -> float:
        return self._relay.last_key if self._relay else 0

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: object, term_modes: Mapping[int, int]
    ) -> bool:
        self._terminal = not self._relay
        return self._terminal

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # So that any other can be refused in words.

    def session_started(self) -> None:
        channel, limits = self._channel, self._roster.limits
        command = tuple((channel.get_command() or "").split())
        sent = {
            name.decode("ascii", "replace"): value.decode("ascii", "replace")
            for name, value in channel.get_environment_bytes().items()
        }
        environment = terminal_description(channel.get_terminal_type() or "", sent)
        width, height, *_ = channel.get_terminal_size()
        too_large = width > limits.columns or height > limits.rows
        notice = f"This server draws {limits.columns}x{limits.rows} cells of a terminal at most."
        self.visit = Visit(self._player, self._address, command, environment, (notice,) * too_large)
        if command not in _COMMANDS:
            self._leave(2, _NO_SUCH_COMMAND)
        elif refusal := self._roster.refusal(self.visit):
            self._leave(REFUSED, refusal)
        else:
            try:
                self._start(width, height)
            except OSError as error:
                report(f"cannot start a game: {error}")
                self._leave(REFUSED, "The server is too busy to start a game. Please try again.")

    def _start(self, width: int, height: int) -> None:
        self._relay = relay = Relay(self._channel, terminal=self._terminal)
        try:
            self.terminal_size_changed(width, height, 0, 0)
            self._control = self._roster.start(self.visit, relay.far)
        finally:
            os.close(relay.far)
        self._roster.present.add(self)
        self._busy(1)
        asyncio.get_running_loop().add_reader(self._control, self._ended, self._control)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._relay:
            self._relay.resize(
                min(width, self._roster.limits.columns), min(height, self._roster.limits.rows)
            )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._relay:
            self._relay.write(data)

    def eof_received(self) -> bool:
        if self._relay:
            self._relay.end_input()
        return True  # There is still output to come.

    def pause_writing(self) -> None:
        if self._relay:
            self._relay.pause()

    def resume_writing(self) -> None:
        if self._relay:
            self._relay.read_on()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")
        if self._relay:
            self._relay.close()

    def end(self, why: str) -> None:
        """Ask the process to end. `why` is said once it has given the terminal back."""
        self._farewell = self._farewell or why
        if self._control:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_WR)

    def _ended(self, control: socket.socket) -> None:
        asyncio.get_running_loop().remove_reader(control)
        status = -signal.SIGKILL.value
        with control, suppress(OSError, ValueError):
            status = int(control.recv(16))
        self._control = None
        self._roster.present.discard(self)
        self._busy(-1)
        if status < 0 and not self._farewell and not self._channel.is_closing():
            report(f"{self._player or 'guest'}: the game ended on signal {-status}")
        if status in _USUAL_ENDS:
            self._leave(status, self._farewell)
        elif status == OUT_OF_MEMORY:
            limit = f"this server's limit of {self._roster.limits.memory_mib} MiB of memory"
            self._leave(REFUSED, f"The game passed {limit}. Connect again to go on.", restore=True)
        elif self._farewell:
            self._leave(REFUSED, self._farewell, restore=status < 0)
        else:
            self._leave(1, _FAULT, restore=status < 0)

    def _leave(self, status: int, words: str, *, restore: bool = False) -> None:
        channel = self._channel
        if self._relay:
            self._relay.close()
        if channel.is_closing():
            return
        if restore and self._terminal and self.visit.environment.get("TERM", "dumb") != "dumb":
            channel.write(LEAVE.encode())
        if words and self._terminal:
            channel.write(f"{words}\r\n".encode())
        elif words:
            channel.write(f"{words}\n".encode(), EXTENDED_DATA_STDERR)
        channel.exit(status)
