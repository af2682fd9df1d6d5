"""A plugin's process. It starts with requests on descriptor 0, replies on 1 and a lifeline on 2.
When debugging, 3 is where its output goes.

A request is a function and its arguments, and a reply is its result or a `Problem`. The first
function returns a pair: the subject, which later ones get as their first argument, and its reply.
"""

import io
import os
import pickle
import sys
from typing import Any, NoReturn

from tui2048.core.text import Problem
from tui2048.plugin import debug
from tui2048.plugin.guard import guarded
from tui2048.plugin.isolation import dumps
from tui2048.plugin.isolation.wire import HEADER_BYTES, encode

_KEEPER = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
"""Waits for the lifeline to close, which it does however the game ends, and then kills this process
and those that it started. A thread could not: a stuck plugin may hold the GIL."""

_MAX_INHERITED = 4096


def serve() -> NoReturn:
    try:
        _serve()
    finally:
        os._exit(1)  # Never back into a forked copy of the game, nor waiting for threads.


def _serve() -> None:
    os.closerange(3 + debug.enabled, _MAX_INHERITED)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    lifeline = os.dup(2)
    _redirect_streams()
    dumps.arm(replies.fileno())
    os.posix_spawn(_KEEPER[0], _KEEPER, {}, file_actions=[(os.POSIX_SPAWN_DUP2, lifeline, 0)])
    subject: list[Any] = []
    while size := int.from_bytes(requests.read(HEADER_BYTES)):
        try:
            with guarded():
                function, arguments = pickle.loads(requests.read(size))
                result = function(*subject, *arguments)
                if not subject:
                    *subject, result = result
                reply = encode(result)
        except Problem as problem:
            reply = encode(problem)
        replies.write(reply)
        replies.flush()


def _redirect_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    for stream in (1, 2):
        os.dup2(3 if debug.enabled else nowhere, stream)
    sys.stdin = os.fdopen(0, closefd=False)
    # Unbuffered, as the process may be killed at any moment.
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(
            io.FileIO(stream, "w", closefd=False), errors="replace", write_through=True
        )
        for stream in (1, 2)
    )
    if debug.enabled:
        os.close(3)
        debug.descriptor = 2


if __name__ == "__main__":
    serve()
