"""Checking a streak of plain moves several times faster than `evolve` can, one by one.

This refuses nothing. It stops before a win or a move that looks wrong, and leaves that to `evolve`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tui2048.core.board import Board, Direction, slider
from tui2048.core.chance import draw
from tui2048.core.events import Moved
from tui2048.core.rules import Position, State


class Streak(NamedTuple):
    length: int
    state: State
    kept: dict[int, Position]
    """Some of the positions on the way, by their numbers."""


def follow(state: State, events: Iterable[Moved], keep_every: int) -> Streak:
    """The state's `updated` is left as it was."""
    variant, seed, given = state.started.variant, state.started.seed, state.started.given
    board, score, moves, won = state.position
    kept: dict[int, Position] = {}
    if won and (variant.ends_at_goal or not state.continued):
        return Streak(0, state, kept)
    rows, cols, cells = board.rows, board.cols, board.cells
    slides = {direction: slider(rows, cols, direction) for direction in Direction}
    assisted, unassisted_score, first = state.assisted, state.unassisted_score, moves
    for event in events:
        slid, merges = slides[event.direction](cells)
        if slid == cells or (variant.goal in merges and not won):
            break
        row, col, value = event.tile
        at = row * cols + col
        if not (0 <= row < rows and 0 <= col < cols and value in (2, 4) and not slid[at]):
            break
        before = slid[:at]
        if not given:
            where, drawn = draw(variant, seed, moves + 1)
            if value != drawn or before.count(0) != where % slid.count(0):
                break
        cells = (*before, value, *slid[at + 1 :])
        moves += 1
        if merges:
            score += sum(merges)
        if not assisted:
            assisted = event.by != "player"
            unassisted_score = unassisted_score if assisted else score
        if moves % keep_every == 0:
            kept[state.reached + moves - first - 1] = Position(
                Board(rows, cols, cells), score, moves, won
            )
    length = moves - first
    if length:
        state = state._replace(
            position=Position(Board(rows, cols, cells), score, moves, won),
            number=state.reached + length - 1,
            reached=state.reached + length,
            assisted=assisted,
            high_score=max(state.high_score, score),
            unassisted_score=unassisted_score,
            shown=max(state.shown, moves),
        )
    return Streak(length, state, kept)
