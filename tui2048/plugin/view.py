"""A game and its events, as plugins see them."""

from typing import NamedTuple

from tui2048.core.board import Board
from tui2048.core.events import Played
from tui2048.core.timeline import Timeline, time_in_play
from tui2048.core.variant import Variant


class Began(NamedTuple):
    """A game's first event, without its seed."""

    variant: Variant
    board: Board
    time: float


Event = Began | Played


class GameView:
    """A game at one moment: read-only, and without its seed.

    Positions are numbered in the order that they were reached, from 0 for the opening.
    """

    def __init__(self, timeline: Timeline, id: str = "", now: float = 0) -> None:
        state = timeline.state
        self._tree = timeline.tree
        self.id = id
        self.variant = state.started.variant
        self.board, self.score, self.moves, self.won = state.position
        self.over = state.over
        self.assisted = state.assisted
        self.imported = state.started.imported
        self.position = state.number
        self.positions = state.reached
        self.jumps = len(self._tree.jumps)
        self.elapsed = timeline.elapsed + (0 if state.halted else time_in_play(state.updated, now))

    @property
    def jump_history(self) -> list[tuple[int, int]]:
        """The positions that each jump went from and to, oldest first."""
        return self._tree.jumps[: self.jumps]

    def parent(self, position: int) -> int | None:
        """The position one move before `position`, or None for the opening."""
        return self._tree.parent(self._known(position))

    def children(self, position: int) -> list[int]:
        """The positions that were reached from `position` in one move, oldest first."""
        return [child for child in self._tree.children(position) if child < self.positions]

    def board_at(self, position: int) -> Board:
        return self._tree.position(self._known(position)).board

    def _known(self, position: int) -> int:
        if not 0 <= position < self.positions:
            raise IndexError(f"this game has no position {position}")
        return position
