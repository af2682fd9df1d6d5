"""How each puzzle was answered: lines of `KEY solved` or `KEY missed`, only ever appended."""

import re
from pathlib import Path

from tui2048.storage.files import naming, read_limited

MAX_BYTES = 16 << 20

_ANSWER = re.compile(rb"\b([0-9a-f]{12})[ \t]+(solved|missed)\b")

Answer = tuple[str, bool]
"""A puzzle's key, and whether it was solved."""


def read_answers(path: Path) -> list[Answer]:
    """Oldest first. Damage costs only the answers that it touches."""
    with naming(path):
        content = read_limited(path, MAX_BYTES) if path.exists() else b""
    found = _ANSWER.findall(content.replace(b"\0", b"").lower())  # UTF-16 has the zero bytes.
    return [(key.decode(), word == b"solved") for key, word in found]


def add_answer(path: Path, answer: Answer) -> None:
    """One short append, so that two terminals need no lock."""
    key, solved = answer
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            # The line break comes first, to end any line that a full disk or an editor left open.
            file.write(f"\n{key} {'solved' if solved else 'missed'}".encode())
