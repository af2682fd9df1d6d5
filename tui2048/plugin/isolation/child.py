"""A plugin's process. It starts with requests on descriptor 0, replies on 1 and a lifeline on 2.

A request is a function and its arguments, and a reply is its result or a `Problem`. The first
function returns a pair: the subject, which later ones get as their first argument, and its reply.
"""

import os
import pickle
import sys
from typing import Any, NoReturn

from tui2048.core.text import Problem
from tui2048.plugin.guard import guarded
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
    os.closerange(3, _MAX_INHERITED)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    lifeline = os.dup(2)
    _silence_streams()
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


def _silence_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", errors="replace", closefd=False)
    sys.stderr = os.fdopen(2, "w", errors="replace", closefd=False)


if __name__ == "__main__":
    serve()
