"""Reading one pasted position."""

import re
from itertools import groupby

from tui2048.core.board import MAX_SIDE, Board
from tui2048.core.pasted.cells import (
    MAX_EXPONENT,
    Shape,
    board_of,
    cells_in,
    into_rows,
    is_row,
    left_blank,
    words_in,
)
from tui2048.core.pasted.lines import ASIDE, HEADING, RULE, SCORE, tidy
from tui2048.core.text import Problem, quote

MAX_LENGTH = 8_000_000
"""Enough for all that plain mode prints in the longest 4x4 games."""

MAX_BOARD_LENGTH = 100_000

_LINK = re.compile(r"<?(?:https?://)?(?:www\.)?2048verse\.com\b(\S*?)/?>?", re.IGNORECASE)
_SHOWN_AS_JSON = re.compile(r'"(?:board|position)"\s*:\s*"([^"]*)"')
_MANY = "this holds more than one board; give one"
_SQUARES = [side * side for side in range(3, MAX_SIDE + 1)]


def read_position(text: str, shape: Shape | None = None) -> Board:
    """The board that `text` holds, or raise `Problem` with the cause.

    `shape` is for the forms that have no rows, which without it are taken to be square.
    """
    if len(text) > MAX_LENGTH:
        raise Problem(f"longer than the limit of {MAX_LENGTH:,} characters")
    lines = [line for line in map(tidy, text.splitlines()) if not RULE.match(line)]
    ours = any(HEADING.match(line) or SCORE.match(line) for line in lines)
    body = "\n".join(_last_printed(lines) if ours else _only_board(lines)).strip("`'\"")
    if len(body) > MAX_BOARD_LENGTH:
        raise Problem(f"a board is longer than the limit of {MAX_BOARD_LENGTH:,} characters")
    if body.startswith("{") and len(shown := _SHOWN_AS_JSON.findall(body)) == 1:
        body = shown[0]
    if link := _LINK.fullmatch(body):
        return _from_code(_code_in(link[1]), shape)
    if body.isascii() and body.isalnum():
        return _from_code(body, shape)
    return board_of(_rows(body, shape))


def is_flat(count: int, shape: Shape | None) -> bool:
    """Whether that many cells are a whole board. Four are more likely a row."""
    return count == shape[0] * shape[1] if shape else count in _SQUARES


def _last_printed(lines: list[str]) -> list[str]:
    """In what we print, the last board is the one that the game has come to."""
    if sum(bool(HEADING.match(line)) for line in lines) > 1:
        raise Problem("this holds more than one game; give one")
    boards = [list(rows) for found, rows in groupby(lines, is_row) if found]
    if not boards:
        raise Problem("this holds no board")
    *_, before, last = boards[0], *boards
    if len(last) < len(before) and len(words_in(last[0])) == len(words_in(before[0])):
        raise Problem("the last board is cut off")
    return last


def _only_board(lines: list[str]) -> list[str]:
    blocks = [list(block) for aside, block in groupby(lines, _is_aside) if not aside]
    if not blocks:
        raise Problem("the position is empty")
    if len(blocks) > 1 and any(len(block) > 1 for block in blocks):  # Not just double spacing.
        raise Problem(_MANY)
    return [line for block in blocks for line in block]


def _is_aside(line: str) -> bool:
    return bool(ASIDE.match(line))


def _code_in(path: str) -> str:
    codes = [part for part in re.split(r"[/?#=&]", path) if len(part) >= 8 and part.isalnum()]
    if not codes:
        raise Problem("the link holds no position, as https://2048verse.com/p/CODE would")
    return codes[0]


def _from_code(code: str, shape: Shape | None) -> Board:
    """One exponent a cell, in base 36."""
    if not re.fullmatch("[0-9a-hA-H]+", code):
        raise Problem(
            f"{quote(code)} is not a position: expected rows such as '2 0/0 4', "
            f"or a code of exponents from 0 to h ({MAX_EXPONENT})"
        )
    if not is_flat(len(code), shape):
        lengths = f"{shape[0] * shape[1]} here" if shape else "16, or 9 for 3x3"
        raise Problem(f"the code {quote(code)} has {len(code)} characters; expected {lengths}")
    return board_of(into_rows(["0" if c == "0" else str(1 << int(c, 36)) for c in code], shape))


def _rows(body: str, shape: Shape | None) -> list[list[str]]:
    body = re.sub(r"\n?/\n?", "/", body.removeprefix("array"))  # As NumPy prints one.
    if "/" in body:
        if "\n" in body:
            raise Problem(_MANY)
        return [cells_in(row) for row in body.removesuffix("/").split("/")]
    listed = body.startswith(("[", "("))
    rows = _listed_rows(body) if listed else [cells_in(row) for row in body.split("\n")]
    if len(rows) == 1:
        if listed or is_flat(len(rows[0]), shape):
            return into_rows(rows[0], shape)
        raise Problem("a position is two or more rows, on lines or joined by '/', as in '2 0/0 4'")
    if len(rows) != len(rows[0]):
        if all(is_flat(len(row), shape) for row in rows):
            raise Problem(_MANY)
        if not listed and body.endswith((",", ";")):  # A spreadsheet's last column may be empty.
            raise left_blank(body.rpartition("\n")[2])
    return rows


def _listed_rows(body: str) -> list[list[str]]:
    body, innermost = body.replace("(", "[").replace(")", "]"), r"\[([^\[\]]*)\]"
    outer = re.sub(rf"{innermost}|[\s,]", "", body)
    if outer != "[" * (len(outer) // 2) + "]" * (len(outer) // 2):
        raise Problem("the list's brackets do not match, or it mixes rows with cells")
    rows = [cells_in(row) for row in re.findall(innermost, body)]
    if not any(rows):
        raise Problem("the list is empty")
    return rows
