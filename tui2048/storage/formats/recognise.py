"""Telling from a file's content which format it is in."""

import gzip
import io
import json
import re
import zlib

from tui2048.core.text import Problem
from tui2048.storage.codec import MAX_LINE_BYTES
from tui2048.storage.files import check_size, naming
from tui2048.storage.fold import MAX_LOG_BYTES
from tui2048.storage.formats import android, verse, web
from tui2048.storage.formats.transcript import Transcript, VariantFor

_GZIP = b"\x1f\x8b"


def read_game(content: bytes, variant_for: VariantFor) -> Transcript:
    """Replay a file against the rules, or raise `Problem` with the place and the cause."""
    if content.startswith(_GZIP):
        content = _unzip(content)
    start = _text(content[:MAX_LINE_BYTES])
    if verse.recognises(start):
        unwrapped = content.translate(None, b"\r\n")  # `fold` can break a line inside a character.
        readings = _text(content), _text(unwrapped), content.decode("latin-1")
        return verse.read(readings, variant_for)
    if not re.search(r'"event"\s*:', start):
        for other in (android, web):
            if other.recognises(start):
                game: Transcript = other.read(_text(content), variant_for)
                return game
        if start and not start.startswith(("{", "[")):
            raise Problem(
                "not an exported game, a 2048verse replay (which begins like '4x4-1_'), "
                "a game shared from the Android app or the web game's saved state"
            )
    return Transcript.of_log(content)


def _text(content: bytes) -> str:
    """Without the quotes that a chat or a browser's console puts around it."""
    text = content.decode(json.detect_encoding(content), "replace").strip()
    return text.removeprefix("```json").strip("`'").strip()


def _unzip(content: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_LOG_BYTES + 1)
    except EOFError:
        raise Problem("the gzip file is cut off") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Problem("the gzip file is damaged") from None
    with naming("unzipped"):
        check_size(len(content), MAX_LOG_BYTES)
    return content
