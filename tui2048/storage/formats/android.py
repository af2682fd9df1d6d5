"""Games shared from the Android app andstatus/game2048: a header, then a JSON object for each ply.

A ply is the player's move, a new tile, a whole position to load, or a pause. The app drops plies
that were undone, and counts them in the `retries` of the move that was played instead.
"""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from math import isqrt
from typing import Any

from tui2048.core.board import DIRECTIONS, Board, Direction, Tile
from tui2048.core.events import Jumped, Moved
from tui2048.core.rules import Position, check_new_tile
from tui2048.core.text import Problem, quote
from tui2048.storage.codec import LATEST_TIME, count_field, field
from tui2048.storage.files import naming
from tui2048.storage.formats.transcript import Transcript, VariantFor

_MAX_EXPONENT = 99
_decode = json.JSONDecoder().raw_decode
_next_mark = re.compile(r"\S").search


def recognises(start: str) -> bool:
    return bool(re.search(r'"type"\s*:\s*"org\.andstatus\.game2048|"finalBoard"\s*:', start))


def read(text: str, variant_for: VariantFor) -> Transcript:
    objects = _objects(text)
    with naming("the header"):
        header = next(objects)
        final = _board(field(header, "finalBoard", dict)) if "finalBoard" in header else None
        side = final.rows if final else 4
        reader = _Reader(Board.empty(side, side), _start(header), variant_for)
    try:
        reader.take_all(objects)
        return reader.finish(final)
    except Problem as problem:
        raise Problem(f"{reader.place}: {problem}") from None


class _Reader:
    """Pairs each move with its new tile. Moves are checked many at a time, which is quicker."""

    def __init__(self, board: Board, began: float, variant_for: VariantFor) -> None:
        self._opening, self._began, self._variant_for = Position(board), began, variant_for
        self._game: Transcript | None = None
        self._moves: list[Moved] = []
        self._direction: Direction | None = None
        """The move that awaits its tile."""
        self._time = began
        self._numbers: dict[tuple[int, ...], int] = {}
        """The positions by their cells, as far as `_numbered`."""
        self._numbered = 0

    @property
    def place(self) -> str:
        return self._game.next_move if self._game else "the opening"

    def take_all(self, plies: Iterator[dict[str, Any]]) -> None:
        try:
            for ply in plies:
                self._take(ply)
        finally:  # If one of these is illegal, it came before whatever else went wrong.
            if self._moves or self._direction:
                self._checked()

    def finish(self, final: Board | None) -> Transcript:
        board = (game := self._checked()).timeline.state.position.board
        if self._direction:  # It can be shared between a move and its tile.
            board = board.slide(self._direction).board
        if board != final and (final or self._direction):
            raise Problem("the game is cut off here, short of its final board")
        return game

    def _take(self, ply: dict[str, Any]) -> None:
        if (kind := ply.get("ply", "place")) in ("place", "load"):
            for move in field(ply, "moves", list):
                self._take_change(move)
        elif kind != "delay":
            direction = DIRECTIONS.get(field(ply, "ply", str))
            if direction is None:
                raise Problem(f"unknown ply {quote(kind)}")
            self._check_paired()
            self._direction, seconds = direction, ply.get("seconds", 0)
            if type(seconds) not in (int, float) or not 0 <= seconds < LATEST_TIME - self._began:
                raise Problem(f"seconds: expected the time played, got {quote(seconds)}")
            self._time = self._began + seconds
            if ply.get("retries") and not (game := self._checked()).timeline.state.assisted:
                game.add(Jumped(game.timeline.state.number, self._time))

    def _take_change(self, move: object) -> None:
        match move:
            case {"move": "place", "first": {"piece": piece, "square": {"x": x, "y": y}}}:
                if not (type(x) is type(y) is int):
                    raise Problem(f"square: expected whole numbers, got {quote((x, y))}")
                self._take_tile(Tile(y, x, _value(piece)))
            case {"move": "load", "board": dict(position)}:
                self._load(position)
            case {"move": "delay"}:
                pass
            case _ if move != {}:  # The app writes a delay in that way too.
                raise Problem(f"expected a new tile or a position, got {quote(move)}")

    def _take_tile(self, tile: Tile) -> None:
        if self._direction:
            self._moves.append(Moved(self._direction, tile, self._time))
            self._direction = None
        elif self._game or self._moves:
            raise Problem("a new tile comes with no move")
        else:
            check_new_tile(self._opening.board, tile)
            self._opening = self._opening._replace(board=self._opening.board.place(tile))

    def _load(self, position: dict[str, Any]) -> None:
        board = _board(position)
        self._check_paired()
        if not (self._game or self._moves):
            self._opening = Position(board, count_field({"score": 0} | position, "score"))
            return
        timeline = (game := self._checked()).timeline
        for number in range(self._numbered, timeline.state.reached):
            self._numbers[timeline.position(number).board.cells] = number
        self._numbered = timeline.state.reached
        if board.cells not in self._numbers:
            raise Problem("it loads a position that the game never reached")
        if board != timeline.state.position.board:
            game.add(Jumped(self._numbers[board.cells], self._time))

    def _check_paired(self) -> None:
        if self._direction:
            raise Problem("the move brings no new tile")

    def _checked(self) -> Transcript:
        moves, self._moves = self._moves, []
        if self._game is None:
            mark = f"android:{self._began}"
            self._game = Transcript.opening(self._opening, self._began, self._variant_for, mark)
        self._game.add_moves(moves)
        return self._game


def _objects(text: str) -> Iterator[dict[str, Any]]:
    at = 0
    while mark := _next_mark(text, at):
        try:
            found, at = _decode(text, mark.start())
        except (ValueError, RecursionError):
            raise Problem("the game is cut off or damaged here") from None
        if type(found) is not dict:
            raise Problem(f"expected a JSON object, got {quote(found)}")
        yield found


def _start(header: dict[str, Any]) -> float:
    text = field(header, "start", str)
    try:
        start = datetime.fromisoformat(text)
        if 0 <= (time := start.replace(tzinfo=start.tzinfo or UTC).timestamp()) < LATEST_TIME:
            return time
    except ValueError:
        pass
    raise Problem(f"start: expected a time such as 2021-02-12T19:18:43+03:00, got {quote(text)}")


def _board(position: dict[str, Any]) -> Board:
    side = isqrt(len(pieces := field(position, "pieces", list)))
    return Board(side, side, tuple(map(_value, pieces)))


def _value(piece: object) -> int:
    if type(piece) is not int or not 0 <= piece <= _MAX_EXPONENT:
        raise Problem(f"piece: expected an exponent, got {quote(piece)}")
    return 1 << piece if piece else 0
