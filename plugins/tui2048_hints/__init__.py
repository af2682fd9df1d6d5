"""The bundled hint engines. The search is imported on first use, to keep the game's start quick."""

from tui2048 import Board, Budget, Direction, HintEngine, hookimpl
from tui2048_hints import corner


@hookimpl
def tui2048_hint_engines() -> list[HintEngine]:
    return [
        HintEngine(
            name="corner",
            description="The beginner's tips, with a reason",
            evaluate=corner.evaluate,
            explain=corner.explain,
            strength=1,
        ),
        HintEngine(
            name="expectimax",
            description="Looks ahead for as long as it may",
            evaluate=_expectimax,
            strength=10,
        ),
    ]


def _expectimax(board: Board, budget: Budget) -> dict[Direction, float]:
    from tui2048_hints.expectimax import evaluate

    return evaluate(board, budget)
