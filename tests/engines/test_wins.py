"""Where the goal ends the game, the winning move is the best, whatever an engine thinks."""

import json
from contextlib import closing

import pytest

from tests.support import shown
from tui2048 import Board, Variant
from tui2048.core.rules import Position, start
from tui2048.engines.hints import Adviser
from tui2048.engines.selfplay import Run, Terms, play_some

POSITION = "1024 1024 0 0/0 0 0 0/0 0 2 0/0 0 0 0"
BOARD = Board.parse(POSITION)
TWOS = Variant("twos", four_chance=0, ends_at_goal=True)
SHY = "return {move: 'lrud'.index(move[0]) for move in legal}"


@pytest.mark.parametrize("name", ["expectimax", "corner", "guest"])
def test_hint_and_autoplay_take_the_win(cli, engine, name):
    engine(SHY)
    options = ("--variant", "twos", "--engine", name)
    hint = json.loads(cli("hint", POSITION, *options, "--json").stdout)
    assert (hint["best"] in ("left", "right"), hint["reason"]) == (True, "It wins the game")
    assert "You win!" in cli("--from", POSITION, *options, input="autoplay\n").stdout
    assert shown(cli)["moves"] == 1


@pytest.mark.parametrize("value", ["0", "-1e300", "1e-300", "(move == 'up') * 1.7e308"])
def test_wins_are_valued_alike_and_above_the_rest(engine, value):
    with closing(Adviser(*engine(f"return {{move: {value} for move in legal}}"))) as adviser:
        values = adviser.ask(BOARD, TWOS).values
    assert values["left"] == values["right"] > max(values["up"], values["down"])


def test_where_play_goes_on_the_engine_decides(cli, engine):
    engine(SHY)
    assert cli("hint", POSITION, "--engine", "guest").stdout.startswith("down")


def test_bench_takes_the_win(engine):
    run = Run(Terms(TWOS, 1), start(TWOS, "", 0, Position(BOARD)), Position(BOARD))
    with closing(Adviser(*engine(SHY))) as worker:
        position = worker.run(TWOS, 1, run.position.board, play_some, run).position
    assert (position.won, position.moves) == (True, 1)


@pytest.mark.parametrize(("move", "best"), [("left", True), ("right", True), ("down", False)])
def test_review_calls_every_win_best_and_a_missed_one_a_fault(cli, engine, move, best):
    engine(SHY)
    cli("--from", POSITION, "--variant", "twos", input=f"{move}\n")
    review = json.loads(cli("review", "--engine", "guest", "--json").stdout)
    assert (review["moves"][0]["grade"] == "best", not review["worst"]) == (best, best)
