"""Telling where each position ends, in lines that hold many."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui2048.core.board import Board
from tui2048.core.pasted.cells import Shape, is_row, words_in
from tui2048.core.pasted.lines import ASIDE, HEADING, NARRATION, RULE, SCORE, tidy
from tui2048.core.pasted.position import MAX_BOARD_LENGTH, is_flat, read_position
from tui2048.core.text import Problem


class Found(NamedTuple):
    line: int
    """Where it begins, counted from 1."""
    board: Board | Problem


def read_positions(lines: Iterable[str], shape: Shape | None = None) -> Iterator[Found]:
    """Yield each position as soon as it is whole, without waiting for another line."""
    splitter = _Splitter(shape)
    for number, line in enumerate(lines, 1):
        yield from splitter.take(number, line)
    yield from splitter.flush()


class _Splitter:
    def __init__(self, shape: Shape | None) -> None:
        self._shape = shape
        self._held: list[str] = []
        self._first = self._width = self._length = self._open_brackets = 0
        self._printed = False
        """Whether a board that we printed is to come, whose end is marked by a line of words."""
        self._plain = False
        """Whether this is plain mode's output, where any words may stand between boards."""
        self._after_square = False
        """Whether the last rows were taken to be whole only because they made a square."""

    def take(self, number: int, line: str) -> Iterator[Found]:
        if len(line) > MAX_BOARD_LENGTH:
            yield from self.flush()
            yield Found(number, Problem(f"over the limit of {MAX_BOARD_LENGTH:,} characters"))
        elif RULE.match(line := tidy(line)):
            return
        elif any(kind.match(line) for kind in (HEADING, SCORE, NARRATION, ASIDE)):
            yield from self.flush()
            self._plain |= line.startswith("2048: ")
            if not ASIDE.match(line):
                self._printed = not line.startswith(("Score", "tui2048"))
        elif self._is_part(line):
            self._hold(number, line)
            if self._is_whole():
                square, self._after_square = _open_brackets(self._held[0]) <= 0, False
                yield from self.flush()
                self._after_square = square
        else:
            yield from self.flush()
            found = self._read(number, line)
            if not (self._plain and isinstance(found.board, Problem)):
                yield found

    def flush(self) -> Iterator[Found]:
        if self._held and self._after_square and _open_brackets(self._held[0]) <= 0:
            cause = "too few rows; if they belong to the board above, join all its rows with '/'"
            yield Found(self._first, Problem(cause))
        elif self._held:
            yield self._read(self._first, "\n".join(self._held))
        self._held, self._width, self._length, self._open_brackets = [], 0, 0, 0
        self._after_square = False

    def _is_part(self, line: str) -> bool:
        """Whether the line is only part of a position."""
        if self._printed or self._plain:
            return is_row(line) and "/" not in line
        count, brackets = len(words_in(line)), _open_brackets(line)
        if "/" in line or line.startswith("{") or (line.count("[") > 1 and not brackets):
            return False
        if count > 1 and count == self._width:
            return True
        bare = line.strip("[](),")
        if brackets > 0 or (self._open_brackets and (bare.isdigit() or len(bare) <= len("null"))):
            return True  # A list can have one cell on each line.
        return is_row(line) and not (is_flat(count, self._shape) and not brackets)

    def _hold(self, number: int, line: str) -> None:
        self._first = self._first if self._held else number
        self._held.append(line)
        self._length += len(line)
        self._width = max(self._width, len(words_in(line)))
        self._open_brackets += _open_brackets(line)

    def _is_whole(self) -> bool:
        if self._length > MAX_BOARD_LENGTH:
            return True
        if _open_brackets(self._held[0]) > 0:
            return self._open_brackets <= 0
        rows = self._shape[0] if self._shape else self._width
        return len(self._held) >= rows and not (self._printed or self._plain)

    def _read(self, number: int, text: str) -> Found:
        try:
            return Found(number, read_position(text, self._shape))
        except Problem as problem:
            return Found(number, problem)


def _open_brackets(line: str) -> int:
    return line.count("[") - line.count("]")
