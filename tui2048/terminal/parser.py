"""Splitting a terminal's bytes into keys and mouse reports.

A timeout never turns the start of an escape sequence into keys, as it does in Textual's parser:
there, a Left arrow delayed in mid-sequence is read as `escape`, `[` and `D`, which moves right.
Here a sequence is always read to its end, and dropped if it is unknown or came too late.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Generator, Iterator

PING, PONG = "\x1b[5n", "\x1b[0n"
"""A request for the terminal's status, and its answer."""

ESCAPE = "\x1b"
PATIENCE = 0.3
"""Seconds after which a lone escape is the Escape key, and half a sequence is too late."""

ALT = "alt+"
"""Starts the token for a key that came right behind an escape, amid other input.

That is how Alt and the key are sent, but also what lag makes of Escape and then the key. With no
other input around it, it is taken for Alt, and yields nothing.
"""

PASTE = "\x1b[200~"
"""Starts the token for a paste, whose text follows it."""

_PASTE_START, _PASTE_END = PASTE.encode(), b"\x1b[201~"
_LONGEST_PASTE = 65536
"""A longer one is dropped: no box takes that much."""
_LONGEST_UNFINISHED = 4096

_SEQUENCE = re.compile(
    rb"""\x1b(?:
        \[M[^\x00-\x1f]{3} | \[M[^\x1b]{3}     # a mouse report in the old encoding
      | \[\[[ -~]                              # a function key on the Linux console
      | \[(?![M\[])[ -?]*[@-~] | \[[ -?]+[M\[] # any other control sequence
      | O[0-9;]*[@-~]                          # a key in application mode
      | (?:\]\d|P[0-9>!+$]|_G)[^\x00-\x1f]*(?:\x07|\x1b\\)  # a reply with a string in it
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"""\x1b(?:
        \[M[^\x1b]{0,2} | \[\[ | \[[ -?]* | O[0-9;]* | [\]P_]
      | (?:\]\d|P[0-9>!+$]|_G)[^\x00-\x1f]*\x1b?
    )?\Z""",
    re.VERBOSE,
)
_BROKEN = re.compile(rb"\x1b(?:\[M?[ -?]*|O[0-9;]*|(?:\]\d|P[0-9>!+$]|_G)[^\x00-\x1f]*)")


class InputParser:
    """Yields single characters, whole escape sequences and whole pastes."""

    def __init__(self) -> None:
        self._held = b""
        self._late = False
        self._pasting = False
        self._pasted = b""
        self._decode = getincrementaldecoder("utf-8")("ignore").decode

    @property
    def waiting(self) -> bool:
        """Whether `time_out` is due if nothing more comes within `PATIENCE`."""
        return bool(self._held or self._pasting) and not self._late

    def time_out(self) -> Iterator[str]:
        if self._held == b"\x1b" and not self._pasting:
            yield ESCAPE
        self._late = True

    def feed(self, data: bytes) -> list[str]:
        tokens: list[str] = []
        for token in self._split(data):
            if tokens[-1:] == [ALT]:
                tokens[-1:] = [ALT + token] if _takes_alt(token) else [ESCAPE, token]
            else:
                tokens.append(token)
        if tokens[-1:] == [ALT]:
            tokens[-1] = ESCAPE
        keys = [token for token in tokens if not token.startswith(ALT)]
        return keys if set(keys) <= {PONG} else tokens

    def _split(self, data: bytes) -> Iterator[str]:
        while self._held and data.startswith(PONG.encode()):  # It may overtake a delayed key.
            data = data[len(PONG) :]
            yield PONG
        if not data:
            return
        if self._late and (self._held, data) == (b"\x1b", b"P"):
            self._held, self._late = b"", False  # A capital P, as a reply that starts so has more.
        held = len(self._held)
        data, self._held = self._held + data, b""
        late, self._late, at = self._late, False, 0
        while at < len(data):
            if self._pasting:
                at = yield from self._read_paste(data, at, late)
            elif data[at] != 0x1B:
                yield from self._decode(data[at : at + 1])
                at += 1
            elif match := _SEQUENCE.match(data, at):
                at = match.end()
                self._pasting = match[0] == _PASTE_START
                if not (late or self._pasting):
                    yield match[0].decode("latin-1")
            elif _UNFINISHED.match(data, at):
                # A sequence without end keeps only its two ends, which decide how it goes on.
                rest = data[at:]
                self._held = rest if len(rest) < _LONGEST_UNFINISHED else rest[:8] + rest[-8:]
                self._late = late
                return
            elif match := _BROKEN.match(data, at):
                at = match.end()
            else:
                at += 1
                if not late:  # Otherwise `time_out` has reported it.
                    yield ESCAPE if at <= held else ALT
            late = False

    def _read_paste(self, data: bytes, at: int, late: bool) -> Generator[str, None, int]:
        """Return how far it has read."""
        end = data.find(_PASTE_END, at)
        if end >= 0:
            pasted = self._pasted + data[at:end]
            self._pasting, self._pasted = False, b""
            if len(pasted) <= _LONGEST_PASTE:
                yield PASTE + pasted.decode(errors="replace")
            return end + len(_PASTE_END)
        if late and data.endswith(b"\x03"):  # Ctrl-C gets out of a paste whose end was lost.
            self._pasting, self._pasted = False, b""
            return len(data) - 1
        self._held = data[at:][-len(_PASTE_END) :]
        self._pasted = (self._pasted + data[at : -len(_PASTE_END)])[: _LONGEST_PASTE + 1]
        return len(data)


def _takes_alt(token: str) -> bool:
    """Whether this is a key, other than a control key that must always get through."""
    if token.startswith(PASTE):
        return False
    if token.startswith(ESCAPE):
        return token != PONG and token[:3] not in (ESCAPE, "\x1b[<", "\x1b[M")
    return token != ALT and (token.isprintable() or token in "\r\t\x7f")
