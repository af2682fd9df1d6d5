"""What lists, bests and statistics need to know of a game."""

from __future__ import annotations

from typing import NamedTuple

from tui2048.core.daily import is_daily
from tui2048.core.rules import is_retry
from tui2048.storage.ids import game_id, tiles_id
from tui2048.storage.log import GameLog


class Summary(NamedTuple):
    id: str
    variant: str
    seed: str
    custom: bool
    started: float
    updated: float
    score: int
    high_score: int
    unassisted_score: int
    top_tile: int
    moves: int
    played: bool
    """Whether a move was ever made."""
    won: bool
    """Whether the game made its goal tile, even if that was undone."""
    over: bool
    assisted: bool
    imported: bool
    damaged: bool
    daily: bool
    retry: bool
    origin: str
    """The id that the game began with, which its copies and diverged lines share."""
    tiles: str
    shown: int
    size: int
    """How many bytes of the file were read."""

    @classmethod
    def of(cls, log: GameLog) -> Summary:
        state = log.timeline.state
        started, position = state.started, state.position
        return cls(
            id=log.id,
            variant=started.variant.name,
            seed=started.seed,
            custom=started.custom,
            started=started.time,
            updated=state.updated,
            score=position.score,
            high_score=state.high_score,
            unassisted_score=state.unassisted_score,
            top_tile=position.board.top_tile,
            moves=position.moves,
            played=state.reached > 1,
            won=state.made_goal,
            over=state.over,
            assisted=state.assisted,
            imported=started.imported,
            damaged=log.damage is not None,
            daily=is_daily(started),
            retry=is_retry(started),
            origin=game_id(started),
            tiles=tiles_id(started),
            shown=state.shown,
            size=log.size,
        )
