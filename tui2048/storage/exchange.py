"""Games on their way to and from other people."""

import re
from contextlib import suppress
from dataclasses import replace
from os.path import lexists

from tui2048.core.text import Problem
from tui2048.storage.cache import write_cache
from tui2048.storage.codec import encode
from tui2048.storage.copies import essence
from tui2048.storage.files import check_size, naming, replace_file
from tui2048.storage.fold import MAX_LOG_BYTES, Fold
from tui2048.storage.formats.transcript import Transcript
from tui2048.storage.ids import game_id, short_hash
from tui2048.storage.library import Library
from tui2048.storage.log import GameLog
from tui2048.storage.summary import Summary


def export_game(log: GameLog) -> bytes:
    """The log, without the mark that says whose it is here."""
    content = log.content().rstrip() + b"\n"
    fold = Fold(content)
    return encode(replace(fold.timeline.state.started, imported=False)) + content[fold.size :]


def import_game(library: Library, game: Transcript) -> tuple[str, bool]:
    """Store a game from outside. Return its id, and whether it was new.

    A later export of a game that was imported before replaces it. The player's own games are never
    extended this way, or moves played elsewhere would count toward their bests.
    """
    started, played = game.timeline.state.started, bytes(game.played)
    header = encode(replace(started, imported=True))
    check_size(len(header) + len(played), MAX_LOG_BYTES)
    comparable = _without_times if started.given else essence
    offered = comparable(encode(replace(started, imported=False)) + played)
    id, earlier = game_id(started), {}
    for other in dict.fromkeys([id, *library.with_tiles_of(started)]):
        with suppress(Problem):
            log = library.read(other)
            held = comparable(export_game(log))
            if held.startswith(offered):
                library.make_last(log)
                return other, False
            if offered.startswith(held) and log.timeline.state.started.imported and not log.damage:
                earlier[len(held)] = other
    while lexists(library.paths.log(id)):
        id = short_hash(id.encode() + offered)
    id = earlier[max(earlier)] if earlier else id
    with naming(library.paths.log(id)), library.index.adding():
        replace_file(library.paths.log(id), header + played, durable=True)
    stored = Fold(header)  # The timeline is known, so reading the log need not replay it.
    stored.count(played)
    stored.timeline = game.timeline
    write_cache(library.paths.snapshot(id), stored.snapshot())
    log = library.read(id)
    library.seen.note([Summary.of(log)])
    library.index.remember(log)
    library.index.save()
    library.make_last(log)
    return id, True


def _without_times(content: bytes) -> bytes:
    """A replay has no date, so each import of it has other times."""
    return re.sub(rb',"time":[^,}]*', b"", essence(content))
