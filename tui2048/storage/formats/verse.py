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
from tui2048.storage.files import check_size, naming
from tui2048.storage.formats.transcript import Transcript, VariantFor, check_length

_HEADER = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})-[^_]*(_?)")
_DIGITS = string.digits + string.ascii_letters + "".join(map(chr, [*range(0xC0, 0x100), 164, 190]))
_VALUES = str.maketrans(_DIGITS, "".join(map(chr, range(128))))
_STRAYS = re.compile(f"[^{_DIGITS}]+")
_SPLIT_ACCENT = re.compile("[A-Za-z][\u0300-\u0327]")
_UNDECODED = "\ufffd"
_CUT_OFF = "the replay is cut off here"
_MAX_BYTES = 16 << 20
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_BASE_MS = (0, 256, 1024, 4096, 16384, 65536, 266734, 1053166)
_STEP_MS = (1, 3, 12, 48, 192, 768, 3072, 12288)
_UNKNOWN_TIME = 0x7FF
_OPENING = 2
"""How many records are tiles with no move."""


def recognises(start: str) -> bool:
    return bool(_HEADER.match("".join(start.split())))


def read(readings: Iterable[str], variant_for: VariantFor) -> Transcript:
    """`readings` are the file decoded in each likely way. The right one has the fewest strays."""
    replays = []
    for text in dict.fromkeys(readings):
        check_size(len(text), _MAX_BYTES)
        joined = _SPLIT_ACCENT.sub(lambda pair: normalize("NFC", pair[0]), re.sub(r"\s+", "", text))
        if header := _HEADER.search(joined):  # In Latin-1, a byte order mark comes before it.
            body = joined[header.end() :]
            replays.append((len(body) - len(_STRAYS.sub("", body)), header, body))
    fewest = min(strays for strays, _, _ in replays)
    likely, *others = [(header, body) for strays, header, body in replays if strays == fewest]
    try:
        return _replay(*likely, variant_for)
    except Problem:
        for other in others:  # A short Latin-1 file can happen to be valid UTF-8 too.
            with suppress(Problem):
                return _replay(*other, variant_for)
        raise


def _replay(header: re.Match[str], body: str, variant_for: VariantFor) -> Transcript:
    if not header[3]:
        raise Problem("the replay is cut off in its header, which ends in '_'")
    board = Board.empty(int(header[1]), int(header[2]))
    records, flaw = _records(body)
    with naming("the opening"):
        if len(records) < _OPENING:
            raise Problem(flaw or _CUT_OFF)
        for record in records[:_OPENING]:
            check_new_tile(board, tile := _tile(record & 0x3FF))
            board = board.place(tile)
    del records[:_OPENING]
    clock = list(accumulate((_ms(record >> 10) for record in records), initial=0))
    began = max(0, time.time_ns() // 10**6 - clock[-1])  # It has no date, so it ends now.
    game = Transcript.opening(Position(board), began / 1000, variant_for, "2048verse")
    moves = [
        Moved(_DIRECTIONS[record & 3], _tile(record & 0x3FF), (began + ms) / 1000)
        for record, ms in zip(records, clock[1:], strict=True)
    ]
    try:
        game.add_moves(moves)
    except Problem as problem:
        flaw = str(problem)
    if flaw:
        raise Problem(f"{game.next_move}: {flaw}")
    return game


def _records(body: str) -> tuple[list[int], str | None]:
    """The records that can be read, and what is wrong with the next."""
    check_length(len(body) // 3 - _OPENING)
    sound = _STRAYS.split(body, maxsplit=1)[0]
    rest, flaw = body[len(sound) :], None
    if rest and rest[0] != _UNDECODED:
        flaw = f"{quote(rest[0])} is not a character of a 2048verse replay"
    elif len(rest) > 1:
        flaw = "a character was lost in copying; import the .vrs file itself"
    elif rest or len(sound) % 3:
        flaw = _CUT_OFF
    digits = iter(sound.translate(_VALUES).encode())
    return [a << 14 | b << 7 | c for a, b, c in zip(digits, digits, digits, strict=False)], flaw


@cache
def _tile(bits: int) -> Tile:
    return Tile(bits >> 7, bits >> 4 & 7, 2 << (bits >> 2 & 3))


def _ms(bits: int) -> int:
    return 0 if bits == _UNKNOWN_TIME else _BASE_MS[bits & 7] + _STEP_MS[bits & 7] * (bits >> 3)
