"""Whether a move is clearly better than another, found out without any engine."""

from tui2048.core.board import Board, Direction
from tui2048.core.variant import Variant
from tui2048.engines.danger import risks
from tui2048.engines.trials import Trial, with_trials

CLEAR_GAP = 0.05
"""How much likelier to lose the game a move must be, to be clearly worse."""

_ROUNDS = (40, 120, 360)
"""The numbers of trials at which to see whether the gap is beyond chance."""


def clearly_better(board: Board, best: Direction, rival: Direction, variant: Variant) -> bool:
    """The exact risks decide if they can, and else the stand-in plays on from both moves."""
    risk = risks(board, variant)
    if abs(risk[rival] - risk[best]) >= CLEAR_GAP:
        return risk[rival] > risk[best]
    trial = Trial(board, rival, best)
    for wanted in _ROUNDS:
        trial = with_trials(trial._replace(wanted=wanted), variant)
        outcome = trial.outcome
        if outcome.sure or outcome.gap + outcome.error < CLEAR_GAP:
            break
    return outcome.sure and outcome.gap >= CLEAR_GAP
