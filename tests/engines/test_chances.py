from contextlib import closing

import pytest

from tui2048 import Board, Chances
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.engines.checked import CheckedEngine
from tui2048.engines.worker import Worker

BOARD = Board.parse("2 4 8 16/0 0 0 2/0 0 0 0/0 0 0 0")


def chances(engine, answer):
    made = engine(options=f"chances=lambda board, budget: {answer}")
    with closing(Worker(*made)) as worker:
        return worker.run(CLASSIC, 1, BOARD, CheckedEngine.chances, BOARD)


def test_chances_come_best_first_and_are_the_engines_own_by_default(engine):
    found = chances(engine, "Chances(64, {'left': 0.25, 'down': 1})")
    assert found == Chances(64, {"down": 1, "left": 0.25}, "guest")
    assert list(found.moves) == ["down", "left"]


def test_an_engine_may_not_know(engine):
    assert chances(engine, "None") is None


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("{'left': 1, 'down': 1}", "expected Chances"),
        ("Chances(65, {'left': 1, 'down': 1})", "65, not a tile"),
        ("Chances(64, {'left': 1})", "no value for down"),
        ("Chances(64, {'left': 1, 'down': 50})", "not from 0 to 1"),
    ],
)
def test_wrong_chances_are_named_with_the_position(engine, answer, said):
    with pytest.raises(Problem, match=f'{said}.*at "{BOARD}"'):
        chances(engine, answer)
