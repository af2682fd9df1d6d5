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
        _advise("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0", variant)
    finally:
        gc.freeze()
        gc.enable()


def _warm_up() -> None:
    """Compile everything that either network needs."""
    for top in (2, 16384):
        _advise(f"{top} 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0", Variant("classic"))


def _advise(position: str, variant: Variant) -> None:
    _evaluate(Board.parse(position), Budget(1, variant))
    _chances(Board.parse(position), Budget(1, variant))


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
            warm_up=_warm_up,
        ),
        perfect_engine(),
    ]
