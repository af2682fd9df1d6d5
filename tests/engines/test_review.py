import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import circling, played, store
from tui2048 import Variant
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.engines.review import Grade, Reviewer
from tui2048.engines.worker import Cancelled

TIMELINE, LOG = played(circling(60))
MOVES = list(TIMELINE.moves())


def test_review_grades_every_move_of_a_stored_game(cli, home):
    store(home, LOG)
    review = json.loads(cli("review", "game", "--json").stdout)
    assert review["engine"] == "expectimax" and 0 <= review["accuracy"] <= 100
    assert sum(review["counts"].values()) == len(MOVES)
    assert [(move["board"], move["played"]) for move in review["moves"]] == [
        (str(position.board), direction) for position, direction in MOVES
    ]


def test_review_shows_the_worst_moves(cli, home):
    store(home, LOG)
    printed = cli("review", "game", "--engine", "corner").stdout
    assert "Accuracy" in printed and "█" in printed and printed.count("was better") == 5


def test_a_game_without_moves(cli, home):
    store(home, played("")[1])
    assert "no moves" in cli("review", "game").stdout
    assert json.loads(cli("review", "game", "--json").stdout)["accuracy"] == 100


def test_grades_follow_the_value_given_away(engine):
    """The usual spread is 100, and the moves that were played give away known parts of it."""
    timeline, _ = played("asdwa")
    given = {
        str(position.board): (str(direction), loss)
        for (position, direction), loss in zip(timeline.moves(), (0, 4, 5, 30, 250), strict=True)
    }
    made = engine(
        f"played, loss = {given}.get(str(board), (legal[-1], 100))\n"
        "return dict.fromkeys(legal, 0) | {played: -loss}"
    )
    steps = []
    review = Reviewer(*made, CLASSIC).run(timeline, lambda *step: steps.append(step))
    assert [move.grade for move in review.moves] == list(Grade)[:5]
    assert [move.loss for move in review.moves] == [0, 0.04, 0.05, 0.3, 2.5]
    assert [move.index for move in review.worst] == [4, 3, 2]
    assert [move.best == move.played for move in review.moves] == [True] + [False] * 4
    assert steps == sorted(steps) and steps[-1] == (5, 5)


@pytest.mark.parametrize("value", ["n * 2.0**-40", "n - 10**6", "(n - 8) * 2.0**1020"])
def test_grades_do_not_depend_on_units_or_sign(engine, value):
    plain = Reviewer(*engine(), CLASSIC).run(TIMELINE)
    other = engine(f"return {{move: {value} for move, n in room.items()}}", name="other")
    assert plain.worst and Reviewer(*other, CLASSIC).run(TIMELINE).moves == plain.moves


def test_an_engine_with_no_opinion_finds_no_fault(engine):
    review = Reviewer(*engine("return dict.fromkeys(legal, 0)"), CLASSIC).run(TIMELINE)
    assert review.accuracy == 100 and review.counts[Grade.BEST] == len(MOVES)


def test_a_second_look_can_clear_a_move(engine):
    made = engine("return room if budget.ms < 5 else dict.fromkeys(legal, 0)")
    assert not Reviewer(*made, CLASSIC).run(TIMELINE).worst


def test_closing_cancels(engine, beacon):
    reviewer = Reviewer(*engine("hang()"), CLASSIC)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(reviewer.run, TIMELINE)
        beacon.wait_for_hang()
        reviewer.close()
        with pytest.raises(Cancelled):
            running.result()
    beacon.wait_for_death()


def test_progress_starts_before_a_long_game_has_been_replayed(engine):
    replayed = []

    class Watched(Timeline):
        def moves(self):
            for move in super().moves():
                replayed.append(move)
                yield move

    long, _ = played(circling(1000), variant=Variant("roomy", 8, 8))
    seen = []
    reviewer = Reviewer(*engine(), long.state.started.variant)
    timeline = Watched.restore(long.state.started, long.snapshot())
    review = reviewer.run(timeline, lambda done, total: seen.append(len(replayed)))
    assert seen[0] < len(review.moves) / 2
    assert [(move.position, move.played) for move in review.moves] == list(long.moves())


def test_an_engine_that_gives_only_its_best_move_finds_no_blunders(cli, home, engine):
    engine("return legal[0]")
    store(home, LOG)
    review = json.loads(cli("review", "game", "--engine", "guest", "--json").stdout)
    agreed = sum(played is position.board.legal_moves[0] for position, played in MOVES)
    counts = {grade: count for grade, count in review["counts"].items() if count}
    assert counts == {"best": agreed, "different": len(MOVES) - agreed}
    assert review["accuracy"] == pytest.approx(100 * agreed / len(MOVES))
    assert "gives only its best move" in cli("review", "game", "--engine", "guest").stdout
    hint = json.loads(cli("hint", "2 2/0 0", "--engine", "guest", "--json").stdout)
    assert (hint["best"], hint["values"]) == ("left", {})
    assert cli("hint", "2 2/0 0", "--engine", "guest").stdout == "left (guest)\n"


def test_an_error_names_the_very_position(cli, home, engine):
    board = MOVES[20][0].board
    engine(f"assert str(board) != '{board}'\nreturn room")
    store(home, LOG)
    told = cli("review", "game", "--engine", "guest", status=1).stderr
    assert told == f'tui2048: engine guest: AssertionError (guest.py:16), at "{board}"\n'
