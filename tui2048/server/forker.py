"""The process that has the game loaded, and forks a copy of itself for each visit.

It has one thread and has never held a connection's keys. Each visit has a control socket, which
brings the `Visit` and takes back the exit status. When the gateway's end closes, as all do if it is
killed, that visit's process gets SIGTERM and then SIGKILL. `multiprocessing`'s fork server would
leave such a process running.
"""

import gc
import os
import pickle
import resource
import selectors
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from tui2048.server.log import report
from tui2048.server.visit import Visit, begin

GRACE_SECONDS = 3
_MOST_INHERITED, _MOST_FILES = 4096, 10_240
_IGNORED = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
"""They are for the gateway, which ends the visits in good order."""


class Forker:
    def __init__(self, play: Callable[[Visit], int], tidy: Callable[[int], None]) -> None:
        """`tidy` is given the id of each visit's process, once that has ended."""
        self._play, self._tidy = play, tidy
        self._controls: dict[int, socket.socket] = {}
        self._deadlines: dict[int, float] = {}

    def start(self, load: Callable[[], None]) -> tuple[int, socket.socket]:
        """Return its id, and the socket that takes its orders. It says one byte when ready."""
        _allow_many_files()
        ours, self._orders = socket.socketpair()
        sys.stdout.flush()
        if not (pid := os.fork()):
            _run_and_exit(lambda: self._serve(load))
        self._orders.close()
        return pid, ours

    def _serve(self, load: Callable[[], None]) -> int:
        os.setsid()
        for number in _IGNORED:
            signal.signal(number, signal.SIG_IGN)
        os.closerange(3, self._orders.fileno())
        os.closerange(self._orders.fileno() + 1, _MOST_INHERITED)
        load()
        gc.collect()
        gc.freeze()  # Or each collection in a copy would write to, and so unshare, every object.
        self._woken, self._wake = socket.socketpair()
        self._wake.setblocking(False)
        signal.set_wakeup_fd(self._wake.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector = selectors.PollSelector()
        self._selector.register(self._woken, selectors.EVENT_READ, lambda: self._woken.recv(4096))
        self._selector.register(self._orders, selectors.EVENT_READ, self._take_order)
        with suppress(OSError):
            self._orders.send(b"!")
        while self._controls or self._orders.fileno() >= 0:
            for key, _ in self._selector.select(0.1 if self._deadlines else None):
                key.data()
            self._reap()
        return 0

    def _take_order(self) -> None:
        try:
            order, descriptors, *_ = socket.recv_fds(self._orders, 1, 2)
        except ConnectionError:
            order = b""
        if not order:
            self._selector.unregister(self._orders)
            self._orders.close()
            return
        control, stream = socket.socket(fileno=descriptors[0]), descriptors[1]
        try:
            visit = pickle.loads(control.recv(1 << 16))  # It was sent before the order.
            if not (pid := os.fork()):
                _run_and_exit(lambda: self._become(visit, control, stream))
        except OSError as error:
            report(f"cannot start a game: {error}")
            _answer(control, 1)
        else:
            self._controls[pid] = control
            self._selector.register(control, selectors.EVENT_READ, lambda: self._end(pid))
        os.close(stream)

    def _become(self, visit: Visit, control: socket.socket, stream: int) -> int:
        signal.set_wakeup_fd(-1)
        for number in (*_IGNORED, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for inherited in (control, self._orders, self._woken, self._wake, *self._controls.values()):
            inherited.close()
        begin(visit, stream)
        return self._play(visit)

    def _end(self, pid: int) -> None:
        self._selector.unregister(self._controls[pid])
        self._deadlines[pid] = time.monotonic() + GRACE_SECONDS
        os.kill(pid, signal.SIGTERM)

    def _reap(self) -> None:
        for pid, deadline in self._deadlines.items():
            if time.monotonic() > deadline:
                os.kill(pid, signal.SIGKILL)
        while self._controls and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended
            control = self._controls.pop(pid)
            if self._deadlines.pop(pid, None) is None:
                self._selector.unregister(control)
            self._tidy(pid)
            _answer(control, os.waitstatus_to_exitcode(status))


def _allow_many_files() -> None:
    """The gateway needs three descriptors for each player, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _answer(control: socket.socket, status: int) -> None:
    with control, suppress(OSError):
        control.send(b"%d" % status)


def _run_and_exit(run: Callable[[], int]) -> NoReturn:
    """A fork must never return into the code that made it."""
    status = 1
    try:
        status = run()
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else 1
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)
