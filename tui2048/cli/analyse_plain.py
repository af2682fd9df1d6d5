"""The analysis board as lines of text."""

import re
from collections.abc import Iterable
from itertools import groupby

from tui2048.cli.common import warn
from tui2048.cli.engine_options import mention_table
from tui2048.core.board import DIRECTIONS, Direction, Tile
from tui2048.core.pasted.lines import tidy
from tui2048.core.pasted.position import MAX_BOARD_LENGTH
from tui2048.core.pasted.stream import read_positions
from tui2048.core.text import Problem
from tui2048.engines.sentences import in_full
from tui2048.plain import read_lines
from tui2048.play.analysis import Analysis, sentence
from tui2048.play.session import Session
from tui2048.play.words import board_lines, describe_motion, describe_variant

_HELP = {
    "tile ROW COLUMN [4]": "Place the new tile, a 2 unless you say 4. Row 1 is the top.",
    "chance": "Let chance place it. Another move does so too.",
    "undo": "Step back.",
    "position [POSITION]": "Print the position on one line, or set one up. Pasting it will do.",
    "set ROW COLUMN VALUE": "Give a cell a tile, or 0 to empty it.",
    "clear": "Empty the board.",
    "size NAME": "Change to a variant, or to a size such as 3x5.",
    "hint": "Say the board and the advice again.",
    "help": "Show this help.",
    "quit": "Quit; nothing is kept.",
}
_USAGE = {usage.split()[0]: usage for usage in _HELP}
_NUMBER = r"[0-9]{1,200}"


class PlainAnalysis:
    """A line is a command if it begins as one, and else a position or a row of one."""

    def __init__(self, session: Session, analysis: Analysis) -> None:
        self._session, self._analysis = session, analysis

    def run(self) -> None:
        variant = self._analysis.seat.variant
        print(f"2048: analysis, {variant.name}, {describe_variant(variant)}. Type a move, or help.")
        self._show()
        self._flush()
        for is_command, lines in groupby(read_lines(MAX_BOARD_LENGTH + 1), self._is_command):
            if not is_command:
                self._read(lines)
                continue
            for name, rest in map(self._split, lines):
                if name == "quit":
                    return
                try:
                    self._obey(name, rest)
                except Problem as problem:
                    print(sentence(problem))
                self._flush()

    def _split(self, line: str) -> tuple[str, str]:
        """A command's name and the rest. The game's keys stand for those that it has too."""
        name, rest = [*tidy(line).split(maxsplit=1), "", ""][:2]
        name = name.lower()
        control = None if rest or name.isdigit() else self._session.keymap.control_of(name)
        return control.name if control and name not in _USAGE else name, rest

    def _is_command(self, line: str) -> bool:
        name = self._split(line)[0]
        return name in _USAGE or name in DIRECTIONS

    def _read(self, lines: Iterable[str]) -> None:
        for _, board in read_positions(lines):
            if isinstance(board, Problem):
                print(f"{sentence(board)} Type help for the commands.")
            else:
                self._analysis.set_up(board)
                self._show()
            self._flush()

    def _obey(self, name: str, rest: str) -> None:
        analysis, words = self._analysis, rest.replace(",", " ").split()
        numbers = [int(word) for word in words if re.fullmatch(_NUMBER, word)]
        match name, numbers if len(numbers) == len(words) else None:
            case "help", _:
                print("up, left, down or right: Slide the tiles.")
                print(*(f"{usage}: {use}" for usage, use in _HELP.items()), sep="\n")
                return
            case "position", []:
                print(analysis.board)
                return
            case "position", _:
                analysis.set_up(analysis.read(rest))
            case "size", _ if rest:
                analysis.resize(self._session.catalog.variant_called(rest))
            case "tile", [row, col, *value] if len(value) < 2:
                print(describe_motion(analysis.place(Tile(row - 1, col - 1, *value or [2]))))
            case "set", [row, col, number]:
                analysis.put((row - 1, col - 1), number)
            case "chance", []:
                print(describe_motion(analysis.place()))
            case "undo", []:
                analysis.undo()
            case "clear", []:
                analysis.clear()
            case "hint", []:
                pass
            case _, [] if name in DIRECTIONS:
                self._move(DIRECTIONS[name])
            case _:
                raise Problem(f"expected: {_USAGE.get(name, name)}")
        self._show()

    def _move(self, direction: Direction) -> None:
        if self._analysis.slide:
            print(describe_motion(self._analysis.place()))
            self._show()
        self._analysis.move(direction)

    def _show(self) -> None:
        analysis = self._analysis
        print(*board_lines(analysis.board), sep="\n")
        if analysis.slide:
            print(f"{analysis.tally}. Type tile ROW COLUMN, with 4 for a 4, or chance.")
            return
        print(f"{analysis.tally}.")
        print(analysis.ending or self._advice())

    def _advice(self) -> str:
        board, variant = self._analysis.board, self._analysis.seat.variant
        mention_table(self._session, variant)
        try:
            hint = self._session.hints.adviser(variant).hint(board, variant)
        except Problem as problem:
            return sentence(problem)
        return f"Hint: {hint.move}. {in_full(hint)}"

    def _flush(self) -> None:
        print(end="", flush=True)
        warn(*self._session.notices.take())
