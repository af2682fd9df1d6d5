"""What lists, bests and statistics need to know of a game."""

from __future__ import annotations

from typing import NamedTuple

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
    over: bool
    assisted: bool
    imported: bool
    damaged: bool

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
            won=position.won,
            over=state.over,
            assisted=state.assisted,
            imported=started.imported,
            damaged=log.damage is not None,
        )
