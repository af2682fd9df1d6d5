"""Players, and what can happen to their files."""

import json
import os
import resource
from contextlib import contextmanager

from tui2048 import Move
from tui2048.core.variant import CLASSIC
from tui2048.play.session import Session
from tui2048.storage.paths import Paths


def sit(open_game=lambda shelf: shelf.last(CLASSIC)):
    """A seat in a new session, with the session's `notices`."""
    session = Session(Paths.find(), plugins=False)
    seat = session.seat(open_game(session.shelf))
    seat.notices = session.notices
    return seat


def move(game, count=1, choice=0):
    for _ in range(count):
        legal = game.state.position.board.legal_moves
        game.play(Move(legal[choice % len(legal)]))


def idle(seat, seconds=3):
    """Do what the timer would in that time."""
    for _ in range(seconds):
        seat.shelf._library.syncer.run()


def listed(cli):
    return json.loads(cli("games", "--json").stdout)


@contextmanager
def full_disk(room=0):
    """No file can grow past `room` bytes, in this process or in one that it starts."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def overwrite(path, content, *, rename=False):
    """Put other content in a file and keep its mtime, as a sync tool does."""
    before = path.stat()
    draft = path.with_name(".incoming") if rename else path
    draft.write_bytes(content)
    while True:  # The kernel's clock moves in steps, and people are slower than one step.
        os.utime(draft, ns=(before.st_atime_ns, before.st_mtime_ns))
        if draft.stat().st_ctime_ns != before.st_ctime_ns:
            break
    draft.replace(path)


def damaged(content, line):
    rows = content.splitlines(keepends=True)
    rows[line - 1] = rows[line - 1].replace(b'"event"', b'"ev\0nt"')
    return b"".join(rows)


def repaired(content):
    return content.replace(b'"ev\0nt"', b'"event"')
