"""Games on their way to and from other people."""

from dataclasses import replace

from tui2048.core.text import Problem
from tui2048.storage.cache import write_cache
from tui2048.storage.codec import encode
from tui2048.storage.files import naming, replace_file
from tui2048.storage.fold import Fold
from tui2048.storage.library import Library, game_id, short_hash
from tui2048.storage.log import GameLog


def export_game(log: GameLog) -> bytes:
    """The log, without the mark that says whose it is here."""
    content = log.content()
    fold = Fold(content)
    return encode(replace(fold.timeline.state.started, imported=False)) + content[fold.size :]


def import_game(library: Library, content: bytes) -> tuple[str, bool]:
    """Replay a log against the rules and store it. Return its id, and whether it was new.

    A later export of a game that was imported before replaces it. The player's own games are never
    extended this way, or moves played elsewhere would count toward their bests.
    """
    fold = Fold(content)
    started = fold.timeline.state.started
    played = b"".join(map(encode, fold.feed(content[fold.size :])))
    offered = encode(replace(started, imported=False)) + played
    for id in (game_id(started), short_hash(offered + b"diverged")):
        if not library.path(id).exists():
            break
        try:
            log = library.read(id)
            held = export_game(log)
        except Problem:
            continue
        if held.startswith(offered):
            library.syncer.opened(log.path)
            return id, False
        if offered.startswith(held) and log.timeline.state.started.imported and not log.damage:
            break
    else:
        raise Problem(f"its place is taken by {library.path(id)}, which differs from it")
    header = encode(replace(started, imported=True))
    with naming(library.path(id)):
        replace_file(library.path(id), header + played, durable=True)
    stored = Fold(header)  # The timeline is known, so the first resume need not replay it.
    stored.count(played)
    stored.timeline = fold.timeline
    write_cache(library.snapshot_path(id), stored.snapshot())
    library.syncer.opened(library.path(id))
    return id, True
