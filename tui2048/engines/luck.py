"""Telling a game that was lost to luck from one that was thrown away."""

from collections.abc import Sequence

from tui2048.core.variant import Variant
from tui2048.engines.danger import RISK_MOVES, risks
from tui2048.engines.grades import BadLuck, Grade, GradedMove

_UNLUCKY = 0.2
"""A risk that was no higher than this, and came true."""

_AS_SAFE = 0.01
_LATE_MOVES = 40


def bad_luck(moves: Sequence[GradedMove], variant: Variant) -> BadLuck | None:
    """Of a lost game: no late mistake, the safest moves at the end, and a small risk come true."""
    if any(move.outcome for move in moves[-_LATE_MOVES:]):
        return None
    taken = []
    for move in moves[-RISK_MOVES:]:
        risk = risks(move.position.board, variant)
        if move.grade is Grade.AUTOPLAY or risk[move.played] > min(risk.values()) + _AS_SAFE:
            return None
        taken.append(BadLuck(move.number, risk[move.played]))
    return taken[0] if taken and 0 < taken[0].risk <= _UNLUCKY else None
