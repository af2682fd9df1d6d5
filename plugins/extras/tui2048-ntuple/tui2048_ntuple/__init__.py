"""The `ntuple` and `perfect` hint engines for tui2048.

Every game imports this module as it starts, so NumPy and Numba wait until a hint is wanted.
"""

import gc
import os

from tui2048 import Board, Budget, Chances, Direction, HintEngine, Variant, hookimpl
from tui2048_ntuple.perfect import perfect_engine


def _evaluate(board: Board, budget: Budget) -> dict[Direction, float]:
    from tui2048_ntuple.engine import evaluate

    return evaluate(board, budget)


def _chances(board: Board, budget: Budget) -> Chances | None:
    from tui2048_ntuple.chances import chances

    return chances(board, budget)


def _prepare(variant: Variant) -> None:
    """Load the weights, and the compiled search and playouts, by using them."""
    # Starting threads for algebra, and looking for garbage, would add a quarter to the wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        board = Board.parse("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
        _evaluate(board, Budget(1, variant))
        _chances(board, Budget(1, variant))
    finally:
        gc.freeze()
        gc.enable()


@hookimpl
def tui2048_hint_engines() -> list[HintEngine]:
    return [
        HintEngine(
            name="ntuple",
            evaluate=_evaluate,
            description="A self-taught n-tuple network with expectimax search, for 4x4",
            supports=lambda variant: (variant.rows, variant.cols) == (4, 4),
            strength=100,
            prepare=_prepare,
            chances=_chances,
            warm_up=lambda: _prepare(Variant("classic")),
        ),
        perfect_engine(),
    ]
