"""Telling when two logs are one game, as after a backup, a recovery or a sync tool's conflict."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress

from tui2048.storage.paths import Paths
from tui2048.storage.summary import Summary


def essence(content: bytes) -> bytes:
    """A log without what an editor may change in it, for comparing with another."""
    return b"".join(content.removeprefix(BOM_UTF8).split())


def find_copies(games: Iterable[Summary], paths: Paths) -> dict[str, str]:
    """Each game whose every event is also in another, with the id of that other."""
    families: dict[tuple[str, bool], list[Summary]] = {}
    for game in games:
        families.setdefault((game.origin, game.imported), []).append(game)
    copies: dict[str, str] = {}
    for family in (family for family in families.values() if len(family) > 1):
        events = {}
        # Of logs that are alike, the one kept is sound and has the plainest name.
        for game in sorted(family, key=lambda game: (game.damaged, len(game.id), game.id)):
            with suppress(OSError), paths.log(game.id).open("rb") as file:
                events[game.id] = essence(file.read(game.size))
        kept = None
        # In this order, a log comes straight after those that begin with it.
        for id in sorted(events, key=events.__getitem__, reverse=True):
            if kept is not None and events[kept].startswith(events[id]):
                copies[id] = kept
            else:
                kept = id
    return copies
