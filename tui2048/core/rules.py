"""`decide` turns a command into an event; `evolve` folds an event into the state."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tui2048.core.board import Board, Direction, Slide, Tile
from tui2048.core.chance import new_tile, opening_board
from tui2048.core.events import (
    Command,
    Continued,
    Hint,
    Hinted,
    Jump,
    Jumped,
    KeepPlaying,
    Move,
    Moved,
    Played,
    Started,
)
from tui2048.core.text import Problem, quote
from tui2048.core.variant import Variant

MAX_SEED_LENGTH = 1000


class Refused(Problem):
    """The rules do not allow this now."""


class Position(NamedTuple):
    """A board, with what the line of play that led to it has earned."""

    board: Board
    score: int = 0
    moves: int = 0
    won: bool = False

    def is_over(self, variant: Variant) -> bool:
        return (self.won and variant.ends_at_goal) or self.board.stuck

    def after(self, slide: Slide, tile: Tile, goal: int) -> "Position":
        won = self.won or goal in slide.merges
        return Position(slide.board.place(tile), self.score + slide.points, self.moves + 1, won)


class State(NamedTuple):
    started: Started
    position: Position
    number: int
    """Which position this is, in the order that they were reached."""
    reached: int
    """How many positions the game has reached."""
    continued: bool
    assisted: bool
    high_score: int
    """The highest score on any line, so that undoing cannot lower a best."""
    unassisted_score: int
    """The points scored before the first assist."""
    updated: float
    made_goal: bool = False
    """Whether the game has won on any line. One that began with the goal tile never has."""
    shown: int = 0
    """The highest number of a move whose tile was shown, or on which advice was given."""

    @property
    def over(self) -> bool:
        return self.position.is_over(self.started.variant)

    @property
    def offers_keep_playing(self) -> bool:
        return self.position.won and not self.continued and not self.over

    @property
    def halted(self) -> bool:
        """Whether no move can be played: the game is over, or a win awaits its answer."""
        return self.over or self.offers_keep_playing


def start(variant: Variant, seed: str, time: float, at: Position | None = None) -> Started:
    """Decide the first event of a game, which opens as the seed says or else `at` a position."""
    if not (len(seed) <= MAX_SEED_LENGTH and seed.isprintable()):
        raise Refused(f"a seed is printable text of up to {MAX_SEED_LENGTH} characters")
    if at is None:
        return Started(variant, seed, opening_board(variant, seed), time)
    if (at.board.rows, at.board.cols) != (variant.rows, variant.cols):
        raise Refused(
            f"the position is {at.board.rows}x{at.board.cols} "
            f"but {variant.name} is played on {variant.rows}x{variant.cols}"
        )
    if not at.board.top_tile:
        raise Refused("the position has no tiles")
    return Started(variant, seed, at.board, time, custom=True, score=at.score, moves=at.moves)


def start_given(variant: Variant, seed: str, time: float, at: Position) -> Started:
    """Decide the first event of a game whose tiles are given, as in one played elsewhere."""
    tiles = list(filter(None, at.board.cells))
    custom = bool(at.score or at.moves) or len(tiles) > 2 or at.board.top_tile > 4
    return replace(start(variant, seed, time, at), custom=custom, given=True)


def is_retry(started: Started) -> bool:
    """Whether the game began at a position of another game, and not at one that was typed in."""
    return started.custom and (
        started.moves > 0 or started.board == opening_board(started.variant, started.seed)
    )


def begin(started: Started) -> State:
    """The state after the first event."""
    position = Position(started.board, started.score, started.moves)
    terms = started.variant, started.seed, started.time
    if started.given:
        dealt = start_given(*terms, position)
        if dealt.custom and not started.custom:
            raise Refused("an opening is one or two tiles, each a 2 or a 4, with no score")
    else:
        dealt = start(*terms, position if started.custom else None)
    if position != Position(dealt.board, dealt.score, dealt.moves):
        raise Refused("the opening is not the one that the seed gives")
    # A game that carries on from after another's win is not stopped by that win again.
    won = started.moves > 0 and started.board.top_tile >= started.variant.goal
    position = position._replace(won=won)
    continued = won or started.given  # Games from elsewhere do not pause at the goal.
    return State(started, position, 0, 1, continued, started.custom, started.score, 0, started.time)


def advance(
    started: Started, position: Position, direction: Direction, tile: Tile | None = None
) -> tuple[Position, Tile]:
    """Play one move from `position`. Return where it leads, and the tile that it brought.

    That is `tile` if the game allows it, and without one the seed's. To go over a move that was
    already played, use `Timeline.motion`.
    """
    slide = position.board.slide(direction)
    if not slide.moved:
        raise Refused(f"nothing can move {direction}")
    if tile is None or not started.given:
        dealt = new_tile(slide.board, started.variant, started.seed, position.moves + 1)
        if tile not in (None, dealt):
            raise Refused("the new tile is not the one that the seed gives")
        tile = dealt
    else:
        check_new_tile(slide.board, tile)
    return position.after(slide, tile, started.variant.goal), tile


def check_new_tile(board: Board, tile: Tile) -> None:
    row, col, value = tile
    if value not in (2, 4):
        raise Refused(f"a new tile is a 2 or a 4, not {quote(value)}")
    new = f"the new tile in row {quote(row + 1)}, column {quote(col + 1)}"
    if not (0 <= row < board.rows and 0 <= col < board.cols):
        raise Refused(f"{new} is off the {board.rows}x{board.cols} board")
    if board[row, col]:
        raise Refused(f"{new} lands on another tile")


def decide(state: State, command: Command, time: float) -> Played:
    """Return the event that `command` causes, or raise `Refused`."""
    match command:
        case Move(direction, by, tile):
            return Moved(direction, _move(state, direction, tile)[1], time, by)
        case KeepPlaying():
            _check_offer(state)
            return Continued(time)
        case Jump(to):
            _check_jump(state, to)
            return Jumped(to, time)
        case Hint():
            return Hinted(time)


def evolve(state: State, event: Played, recall: Callable[[int], Position]) -> State:
    """Return the state after `event`, or raise `Refused` if it cannot have happened.

    `recall` gives the position with a given number.
    """
    match event:
        case Moved():
            position, _ = _move(state, event.direction, event.tile)
            assisted = state.assisted or event.by != "player"
            return State(
                state.started,
                position,
                state.reached,
                state.reached + 1,
                state.continued,
                assisted,
                max(state.high_score, position.score),
                state.unassisted_score if assisted else position.score,
                event.time,
                state.made_goal
                or (position.won and state.started.board.top_tile < state.started.variant.goal),
                max(state.shown, position.moves),
            )
        case Continued():
            _check_offer(state)
            return state._replace(continued=True, updated=event.time)
        case Jumped(to):
            _check_jump(state, to)
            return state._replace(position=recall(to), number=to, assisted=True, updated=event.time)
        case Hinted():
            shown = max(state.shown, state.position.moves + 1)
            return state._replace(assisted=True, updated=event.time, shown=shown)


def _move(state: State, direction: Direction, tile: Tile | None) -> tuple[Position, Tile]:
    if state.position.won:
        if state.over:
            raise Refused("the game is over")
        if not state.continued:
            raise Refused("the game is won, and Keep Playing has not been chosen")
    return advance(state.started, state.position, direction, tile)


def _check_offer(state: State) -> None:
    if not state.offers_keep_playing:
        raise Refused("there is no win to keep playing from")


def _check_jump(state: State, to: int) -> None:
    if type(to) is not int or not 0 <= to < state.reached:
        raise Refused(f"this game has no position {quote(to)}")
