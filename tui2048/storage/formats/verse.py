"""2048verse replays: a header such as `4x4-1_`, then three base-128 digits for each new tile."""

import re
import string
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import accumulate
from unicodedata import normalize

from tui2048.core.board import Board, Direction, Tile
from tui2048.core.events import Moved
from tui2048.core.rules import Position, check_new_tile
from tui2048.core.text import Problem, quote
from tui2048.storage.files import naming
from tui2048.storage.formats.transcript import Transcript, VariantFor, check_length

_HEADER = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})-[^_]*(_?)")
_DIGITS = string.digits + string.ascii_letters + "".join(map(chr, [*range(0xC0, 0x100), 164, 190]))
_VALUES = str.maketrans(_DIGITS, "".join(map(chr, range(128))))
_STRAY = re.compile(f"[^{_DIGITS}]")
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_BASE_MS = (0, 256, 1024, 4096, 16384, 65536, 266734, 1053166)
_STEP_MS = (1, 3, 12, 48, 192, 768, 3072, 12288)
_UNKNOWN_TIME = 0x7FF
_OPENING = 2
"""How many records are tiles with no move."""


def recognises(start: str) -> bool:
    return bool(_HEADER.match("".join(start.split())))


def read(readings: Iterable[str], variant_for: VariantFor) -> Transcript:
    """`readings` are the file as text and as Latin-1. The right one has the fewest strays."""
    replays = []
    for text in dict.fromkeys(readings):
        # In Latin-1, a byte order mark comes before the header.
        if header := _HEADER.search(joined := re.sub(r"\s+", "", normalize("NFC", text))):
            body = joined[header.end() :]
            replays.append((len(_STRAY.sub("", body)) - len(body), header, body))
    fewest = max(strays for strays, _, _ in replays)
    likely, *others = [(header, body) for strays, header, body in replays if strays == fewest]
    for other in others:  # A short Latin-1 file can happen to be valid UTF-8 too.
        with suppress(Problem):
            return _replay(*other, variant_for)
    return _replay(*likely, variant_for)


def _replay(header: re.Match[str], body: str, variant_for: VariantFor) -> Transcript:
    if not header[3]:
        raise Problem("the replay is cut off in its header, which ends in '_'")
    board = Board.empty(int(header[1]), int(header[2]))
    records = _records(body)
    for record in records[:_OPENING]:
        with naming("the opening"):
            check_new_tile(board, tile := _tile(record & 0x3FF))
        board = board.place(tile)
    del records[:_OPENING]
    clock = list(accumulate((_ms(record >> 10) for record in records), initial=0))
    began = max(0, time.time_ns() // 10**6 - clock[-1])  # It has no date, so it ends now.
    game = Transcript.opening(Position(board), began / 1000, variant_for, "2048verse")
    game.add_moves(
        [
            Moved(_DIRECTIONS[record & 3], _tile(record & 0x3FF), (began + ms) / 1000)
            for record, ms in zip(records, clock[1:], strict=True)
        ]
    )
    return game


def _records(body: str) -> list[int]:
    check_length(len(body) // 3 - _OPENING)
    stray = _STRAY.search(body)
    whole, extra = divmod(stray.start() if stray else len(body), 3)
    place = f"move {whole - _OPENING + 1:,}" if whole >= _OPENING else "the opening"
    if stray and stray[0] != "\ufffd":
        raise Problem(f"{place}: {quote(stray[0])} is not a character of a 2048verse replay")
    if stray and stray.end() < len(body):
        raise Problem(f"{place}: a character was lost in copying; import the .vrs file itself")
    if stray or extra or whole < _OPENING:
        raise Problem(f"{place}: the replay is cut off here")
    digits = iter(body.translate(_VALUES).encode())
    return [a << 14 | b << 7 | c for a, b, c in zip(digits, digits, digits, strict=True)]


@cache
def _tile(bits: int) -> Tile:
    return Tile(bits >> 7, bits >> 4 & 7, 2 << (bits >> 2 & 3))


def _ms(bits: int) -> int:
    return 0 if bits == _UNKNOWN_TIME else _BASE_MS[bits & 7] + _STEP_MS[bits & 7] * (bits >> 3)
