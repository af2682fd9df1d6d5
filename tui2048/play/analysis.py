"""The analysis board: any position, moves tried from it, and tiles placed by hand."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import NamedTuple

from tui2048.core.board import Board, Cell, Direction, Motion, Slide, Tile
from tui2048.core.chance import new_tile
from tui2048.core.events import Jump, Move
from tui2048.core.pasted.position import read_position
from tui2048.core.rules import Position, Refused, advance, start_given
from tui2048.core.text import Problem, quote
from tui2048.core.timeline import Timeline
from tui2048.core.variant import Variant
from tui2048.play.game import Game, now
from tui2048.play.session import Session


class _Step(NamedTuple):
    game: Game
    number: int
    board: Board
    """What is shown, which is not the game's board if that is empty or has slid."""
    slide: Slide | None = None
    """A move that waits for its tile."""


class Analysis:
    """Its games are never stored. Every change is a step that `undo` takes back."""

    def __init__(self, session: Session, variant: Variant, board: Board | None = None) -> None:
        self._session = session
        self._steps = [_first_step(variant, board or Board.empty(*variant.shape))]
        self.seat = session.seat(self._steps[0].game)

    @property
    def board(self) -> Board:
        return self._steps[-1].board

    @property
    def slide(self) -> Slide | None:
        """The move that waits for its tile."""
        return self._steps[-1].slide

    @property
    def last_tile(self) -> Tile | None:
        """The tile that ended the last move, if nothing has been done since."""
        game, number, _, slide = self._steps[-1]
        return game.timeline.motion(number).new_tile if number and not slide else None

    @property
    def ending(self) -> str:
        """Why no move can be made from this position, or nothing if one can."""
        if not self.board.top_tile:
            return "The board is empty."
        if not self.slide and self._session.venue.bars_advice(self.board):
            return "A ranked game of yours is at this position, so it gets no advice."
        if self.slide or not self.seat.state.over:
            return ""
        return "No move is possible." if self.board.stuck else "The goal ends this game."

    @property
    def can_advise(self) -> bool:
        return not (self.slide or self.ending)

    @property
    def tally(self) -> str:
        """The moves and points since the position was set up."""
        position = self.seat.state.position
        if self.slide:
            return f"Move {position.moves + 1}: {self.slide.direction}"
        return f"Score {position.score}"

    # Setting up

    def set_up(self, board: Board, variant: Variant | None = None) -> None:
        """Without a `variant`, the rules stay as they are unless the shape changes."""
        kept = self.seat.variant
        if variant is None:
            shape = board.rows, board.cols
            variant = kept if shape == kept.shape else self._session.catalog.variant_for(*shape)
        if (board, variant, None) != (self.board, kept, self.slide):
            self._take(_first_step(variant, board))

    def read(self, text: str) -> Board:
        """A form that has no rows is given this board's shape if it fits, and is else square."""
        with suppress(Problem):
            return read_position(text, self.seat.variant.shape)
        return read_position(text)

    def put(self, cell: Cell, value: int) -> None:
        board, (row, col) = self.board, cell
        if not (0 <= row < board.rows and 0 <= col < board.cols):
            place = f"row {quote(row + 1)}, column {quote(col + 1)}"
            raise Refused(f"{place} is off the {board.rows}x{board.cols} board")
        self._fill(self.seat.variant, lambda at: value if at == cell else board[at])

    def clear(self) -> None:
        self._fill(self.seat.variant, lambda at: 0)

    def resize(self, variant: Variant) -> None:
        """The tiles that fit stay where they are."""
        old = self.board
        self._fill(variant, lambda at: old[at] if at[0] < old.rows and at[1] < old.cols else 0)

    def _fill(self, variant: Variant, value_at: Callable[[Cell], int]) -> None:
        cells = map(value_at, Board.empty(*variant.shape).empty_cells)
        self.set_up(Board(*variant.shape, tuple(cells)), variant)

    # Moving

    def move(self, direction: Direction) -> Slide:
        """Slide the tiles, and wait for the new one."""
        self._check_move(direction)
        slide = self.board.slide(direction)
        self._take(self._steps[-1]._replace(board=slide.board, slide=slide))
        return slide

    def move_by_chance(self, direction: Direction) -> Motion:
        """A whole move, as one step."""
        self.move(direction)
        motion = self.place()
        del self._steps[-2]
        return motion

    def place(self, tile: Tile | None = None) -> Motion:
        """End the move with `tile`. Without one, chance deals afresh each time."""
        slide, game = self.slide, self.seat.game
        if slide is None:
            raise Refused("no move is waiting for its tile")
        tile = tile or new_tile(slide.board, self.seat.variant, token_hex(8), 0)
        game.play(Move(slide.direction, tile=tile))
        self._take(_Step(game, game.state.number, game.state.position.board))
        return Motion(slide, tile)

    def swap_last_tile(self) -> None:
        """Make the last move's 2 a 4, or its 4 a 2."""
        game, number, *_ = self._steps.pop()
        slide, tile = game.timeline.motion(number)
        game.play(Jump(game.timeline.tree.parents[number]))
        game.play(Move(slide.direction, tile=tile._replace(value=2 if tile.value == 4 else 4)))
        self._take(_Step(game, game.state.number, game.state.position.board))

    def undo(self) -> None:
        if len(self._steps) == 1:
            raise Refused("there is nothing to undo")
        self._steps.pop()
        self._take(self._steps.pop())

    def _check_move(self, direction: Direction) -> None:
        if self.slide:
            raise Refused("the last move is waiting for its tile")
        if self.ending:
            raise Refused(self.ending)
        advance(self.seat.state.started, self.seat.state.position, direction)

    def _take(self, step: _Step) -> None:
        self._steps.append(step)
        self.seat.take(step.game)
        if step.game.state.number != step.number:
            step.game.play(Jump(step.number))


def sentence(problem: Problem) -> str:
    said = str(problem).removesuffix(".")
    return f"{said[:1].upper()}{said[1:]}."


def _first_step(variant: Variant, board: Board) -> _Step:
    """No game has an empty board, so one that is never shown holds the rules for it."""
    held = board if board.top_tile else board.place(Tile(0, 0, 2))
    started = start_given(variant, "", now(), Position(held))
    return _Step(Game(Timeline(started)), 0, board)
