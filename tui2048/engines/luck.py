"""Telling a game that was lost to luck from one that was thrown away."""

from collections.abc import Sequence

from tui2048.core.variant import Variant
from tui2048.engines.danger import RISK_MOVES, needless_risk, risks
from tui2048.engines.grades import BadLuck, Grade, GradedMove

_UNLUCKY = 0.2
"""A risk that was no higher than this, and came true."""

_LATE_MOVES = 40


def bad_luck(moves: Sequence[GradedMove], variant: Variant) -> BadLuck | None:
    """Of a lost game: no late mistake, the safest moves at the end, and a small risk come true."""
    last = moves[-RISK_MOVES:]
    if not last or any(move.confirmed for move in moves[-_LATE_MOVES:]):
        return None
    for move in last:
        if move.grade is Grade.AUTOPLAY or needless_risk(move.position.board, move.played, variant):
            return None
    risk = risks(last[0].position.board, variant)[last[0].played]
    return BadLuck(last[0].number, risk) if 0 < risk <= _UNLUCKY else None
