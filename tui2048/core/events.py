"""Commands ask for something; events record that it happened. Times are Unix seconds."""

from dataclasses import dataclass
from typing import Literal

from tui2048.core.board import Board, Direction, Tile
from tui2048.core.variant import Variant

Chooser = Literal["player", "engine"]


@dataclass(frozen=True)
class Move:
    direction: Direction
    by: Chooser = "player"
    tile: Tile | None = None
    """The new tile. Only a game whose tiles are given lets it be chosen."""


@dataclass(frozen=True)
class KeepPlaying:
    """Play on after a win."""


@dataclass(frozen=True)
class Jump:
    """Go on from another position of this game. Positions are numbered as reached, from 0."""

    to: int


@dataclass(frozen=True)
class Hint:
    """Note that advice is being shown."""


Command = Move | KeepPlaying | Jump | Hint


@dataclass(frozen=True)
class Started:
    """A `custom` start has a chosen board, and may carry on a score and a count of moves."""

    variant: Variant
    seed: str
    board: Board
    time: float
    custom: bool = False
    score: int = 0
    moves: int = 0
    imported: bool = False
    practice: bool = False
    """Whether the player typed in the seed of a daily game, which does not make this one."""
    given: bool = False
    """Whether a move may bring any 2 or 4. The seed deals only for a move that names no tile."""

    def __post_init__(self) -> None:
        if self.given:  # Whatever its log says, so that chosen tiles never count toward a record.
            object.__setattr__(self, "imported", True)


@dataclass(frozen=True)
class Moved:
    direction: Direction
    tile: Tile
    time: float
    by: Chooser = "player"


@dataclass(frozen=True)
class Continued:
    time: float


@dataclass(frozen=True)
class Jumped:
    to: int
    time: float


@dataclass(frozen=True)
class Hinted:
    """Help was shown: advice, or in another game the tiles to come."""

    time: float


Played = Moved | Continued | Jumped | Hinted
Event = Started | Played
