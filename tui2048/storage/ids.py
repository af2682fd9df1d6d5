"""Short names that follow from what they name, and so are the same on every machine."""

from dataclasses import replace
from hashlib import blake2b

from tui2048.core.events import Started
from tui2048.storage.codec import encode

RECOVERED = "r"
"""Added to the id of a damaged log, to name the copy of its sound part that play goes on in."""


def short_hash(content: bytes, size: int = 5) -> str:
    return blake2b(content, digest_size=size).hexdigest()


def game_id(started: Started) -> str:
    if started.given:  # Its time may be only that of its import.
        return short_hash(encode(replace(started, time=0)))
    return short_hash(encode(replace(started, imported=False) if started.imported else started))


def tiles_id(started: Started) -> str:
    """The same for games whose tiles land alike: those of one seed and one shape of board."""
    return short_hash(f"{started.board.rows}x{started.board.cols}:{started.seed}".encode(), 8)


def carries_on(id: str, other: str) -> bool:
    """Whether the game `id` is `other`, or was recovered from it."""
    return id.startswith(other) and not id[len(other) :].strip(RECOVERED)
