import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import KEYS, SEED, circling, played, store
from tui2048 import Board, Budget, Move, Variant
from tui2048.core.rules import Position, advance
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.engines.kept_reviews import kept_reviews
from tui2048.engines.review import Grade, Reviewer
from tui2048.engines.worker import Cancelled
from tui2048.storage.codec import encode
from tui2048.storage.paths import Paths
from tui2048_hints.expectimax import evaluate

TIMELINE, LOG = played(circling(60))
MOVES = list(TIMELINE.moves())

BRINK = "8 2 16 0/256 32 64 4/4 64 16 8/2 8 4 2"
"""Right is sure to lose within three moves, and up is safe."""


def reviewed(cli, *arguments):
    return json.loads(cli("review", *arguments, "--json").stdout)


def test_review_grades_every_move_of_a_stored_game(cli, home):
    store(home, LOG)
    review = json.loads(cli("review", "game", "--json").stdout)
    assert review["engine"] == "expectimax" and 0 <= review["accuracy"] <= 100
    assert sum(review["counts"].values()) == len(MOVES)
    assert [(move["board"], move["played"]) for move in review["moves"]] == [
        (str(position.board), direction) for position, direction in MOVES
    ]


def test_a_move_that_throws_the_game_away_is_named_with_what_it_leads_to(cli):
    cli("--from", BRINK, "--seed", SEED, input="right\n")
    (move,) = reviewed(cli)["worst"]
    assert (move["grade"], move["played"], move["chance"]) == ("blunder", "right", None)
    assert move["trials"]["lost_after_played"] == move["trials"]["trials"]
    printed = " ".join(cli("review").stdout.split())
    assert "right risks losing within 3 moves (100%)" in printed and "100% lost in" in printed
    assert f"Played: right Better: {move['best']}" in printed and "blunder ┤█" in printed


def test_trials_confirm_a_blunder_for_an_engine_that_gives_only_its_best_move(cli, engine):
    engine("return 'up'")
    cli("--from", BRINK, "--seed", SEED, input="right\n")
    assert [move["grade"] for move in reviewed(cli, "--engine", "guest")["worst"]] == ["blunder"]


def test_an_engines_taste_alone_makes_no_mistake(engine):
    made = engine("return {move: 1e9 * (move == legal[-1]) for move in legal}")
    assert not Reviewer(*made, CLASSIC).run(TIMELINE).confirmed


def test_accuracy_tells_an_engines_play_from_blind_cycling(cli, home):
    store(home, played(circling(2000))[1], "blind")
    position, keys = Position(TIMELINE.state.started.board), ""
    for _ in range(200):
        values = evaluate(position.board, Budget(1, counted=True))
        best = max(values, key=values.get)
        keys += next(key for key, way in KEYS.items() if way is best)
        position, _ = advance(TIMELINE.state.started, position, best)
    store(home, played(keys)[1], "sound")
    blind, sound = (reviewed(cli, game, "--engine", "corner") for game in ("blind", "sound"))
    assert blind["accuracy"] < 60 < 85 < sound["accuracy"]
    assert blind["counts"]["blunder"] and not blind["lost_to_luck"]


def test_autoplay_is_listed_and_not_graded(cli, home):
    timeline, log = played("")
    for by in ("engine", "engine", "player"):
        direction = timeline.state.position.board.legal_moves[-1]
        timeline.apply(event := timeline.decide(Move(direction, by), 1_800_000_000.0))
        store(home, log := log + encode(event))
        review = reviewed(cli, "game")
        assert (review["accuracy"] is None) == (by == "engine")
    assert [move["grade"] == "autoplay" for move in review["moves"]] == [True, True, False]


def test_a_small_risk_that_came_true_is_called_luck(cli):
    cli("--from", "4 8 2 4/16 32 64 2/4 8 256 16/0 2 16 2", "--seed", "2", input="left\n")
    review = reviewed(cli)
    assert review["lost_to_luck"] and not review["worst"]
    assert "Lost to luck" in (printed := cli("review").stdout) and "only 10%" in printed


def test_an_engines_chances_are_given_and_drawn(cli, home, engine):
    give = "__import__('tui2048').Chances(512, dict.fromkeys(board.legal_moves, 0.5), 'me')"
    engine(options=f"chances=lambda board, budget: {give}")
    store(home, LOG)
    assert {move["chance"] for move in reviewed(cli, "game", "--engine", "guest")["moves"]} == {0.5}
    assert "Chance of 512, for me" in cli("review", "game", "--engine", "guest").stdout


def test_a_review_is_kept_until_the_line_or_the_engine_changes(cli, home, engine):
    asked, body = home / "asked", "(HOME / 'asked').touch()\nassert budget.counted\nreturn room"

    def review():
        asked.unlink(missing_ok=True)
        return reviewed(cli, "game", "--engine", "guest"), asked.exists()

    engine(body)
    store(home, played(circling(8))[1])
    first, _ = review()
    assert review() == (first, False)
    engine(body + "  # Edited.")
    assert review() == (first, True)
    store(home, played(circling(9))[1])
    longer, ran = review()
    (kept,) = kept_reviews(Paths.find())
    assert ran and (kept.game_id, kept.accuracy) == ("game", longer["accuracy"])


def test_a_counted_search_does_not_look_at_the_clock():
    late = Budget(5, counted=True)
    object.__setattr__(late, "started", 0)
    assert evaluate(Board.parse(BRINK), late) == evaluate(
        Board.parse(BRINK), Budget(5, counted=True)
    )


def test_a_game_without_moves(cli, home):
    store(home, played("")[1])
    assert "no moves" in cli("review", "game").stdout
    assert json.loads(cli("review", "game", "--json").stdout)["accuracy"] == 100


def test_progress_only_goes_forward(engine):
    steps = []
    Reviewer(*engine(), CLASSIC).run(TIMELINE, lambda *step: steps.append(step))
    assert steps == sorted(steps) and steps[-1] == (len(MOVES), len(MOVES))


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
    assert cli("hint", "2 2/0 0", "--engine", "guest").stdout.startswith("left (guest)\n  It ")


def test_an_error_names_the_very_position(cli, home, engine):
    board = MOVES[20][0].board
    engine(f"assert str(board) != '{board}'\nreturn room")
    store(home, LOG)
    told = cli("review", "game", "--engine", "guest", status=1).stderr
    assert told == f'tui2048: engine guest: AssertionError (guest.py:16), at "{board}"\n'
