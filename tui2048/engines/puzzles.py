"""Positions that have one clearly best move, and what to say of an answer."""

from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from tui2048.core.board import Board, Direction
from tui2048.core.variant import CLASSIC, Variant
from tui2048.engines.reasons import drawback, reason

BUNDLED = Path(__file__).with_name("puzzles.tsv")
LEVELS = ("easy", "medium", "hard")
OWN = "yours"
"""The level of the player's own mistakes."""


class Verdict(NamedTuple):
    solved: bool
    sentences: tuple[str, ...]

    @property
    def title(self) -> str:
        return "Correct" if self.solved else "Missed"


class Puzzle(NamedTuple):
    level: str
    board: Board
    best: Direction
    variant: Variant = CLASSIC
    origin: str = ""
    """Where a mistake was made, such as "move 312 of your game of 2027-01-02"."""

    @property
    def key(self) -> str:
        """It depends on the position alone, so progress outlives a change to the set."""
        return blake2b(f"{self.variant.name}:{self.board}".encode(), digest_size=6).hexdigest()

    def judge(self, played: Direction) -> Verdict:
        """`played` must be legal."""
        board, best, variant = self.board, self.best, self.variant
        merit = reason(board, best, variant)
        if played is best:
            return Verdict(True, (f"{best.capitalize()} {merit}.",))
        fault = f"{played.capitalize()} {drawback(board, played, best, variant)}."
        return Verdict(False, (fault, f"Best is {best}: it {merit}."))


def bundled() -> list[Puzzle]:
    """From the easiest to the hardest."""
    lines = BUNDLED.read_text(encoding="ascii").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [Puzzle(level, Board.parse(board), Direction(best)) for level, board, best in rows]
