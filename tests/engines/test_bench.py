import json
import re
import signal
from statistics import fmean, stdev

import pytest

from tui2048.core.rules import Position, advance, start
from tui2048.core.variant import CLASSIC


@pytest.fixture
def bench(cli):
    def run(*arguments):
        report = json.loads(cli("bench", "--json", *arguments).stdout)
        assert report.pop("ms_per_move") >= 0 and report.pop("cpu_ms_per_move") >= 0
        return report

    return run


def first_legal_game(seed):
    started = start(CLASSIC, seed, 0)
    position = Position(started.board)
    while legal := position.board.legal_moves:
        position, _ = advance(started, position, legal[0])
    return position


def test_the_report_is_that_of_the_seeded_games_whatever_the_jobs(bench, engine):
    engine("return dict.fromkeys(legal, 0)")
    games = [first_legal_game(f"s-{number}") for number in range(1, 6)]
    scores = [game.score for game in games]
    report, spread = (
        bench("--engine", "guest", "--games", 5, "--seed", "s", "--jobs", jobs) for jobs in (1, 3)
    )
    assert report == spread
    assert (report["games"], report["mean_score"]) == (5, fmean(scores))
    assert report["median_score"] == sorted(scores)[2]
    assert report["reached"]["128"] == fmean(game.board.top_tile >= 128 for game in games)
    low, high = report["interval_95"]
    assert (high - low) / 2 == pytest.approx(2.776 * stdev(scores) / 5**0.5, rel=0.01)


def test_a_share_has_wilsons_interval(bench):
    """The published ends for 10 successes in 10 trials."""
    report = bench("--engine", "corner", "--games", 10, "--until", 16)
    assert report["reached_interval_95"]["16"] == pytest.approx([0.7225, 1], abs=1e-4)


def test_random_moves_are_seeded_and_cost_points(bench):
    common = ("--engine", "corner", "--games", 4, "--variant", "3x3")
    clean, messy, again = (bench(*common, "--random", share) for share in (0, 0.9, 0.9))
    assert messy == again
    assert messy["mean_score"] < clean["mean_score"]


def test_until_stops_at_a_tile(bench):
    report = bench("--engine", "corner", "--games", 1, "--until", 32)
    assert max(map(int, report["reached"])) == 32 and report["interval_95"] is None


@pytest.mark.parametrize("ends", [False, True])
def test_play_goes_past_the_goal_unless_it_ends_the_game(bench, home, ends):
    (home / "plugins").mkdir()
    (home / "plugins" / "low.py").write_text(
        "from tui2048 import Variant, hookimpl\n"
        f"tui2048_variants = hookimpl(lambda: [Variant('low', goal=16, ends_at_goal={ends})])"
    )
    report = bench("--engine", "corner", "--games", 1, "--variant", "low")
    assert ("32" not in report["reached"]) == ends


def test_the_table_names_the_figures(cli):
    printed = cli("bench", "--engine", "corner", "--games", 2, "--until", 16).stdout
    assert all(words in printed for words in ("95% interval", "time per move", "reached 16"))


@pytest.mark.parametrize(
    "arguments", [("--games", 0), ("--jobs", "x"), ("--random", 2), ("--until", 100), ("--ms", -1)]
)
def test_a_bad_number_is_refused_in_one_line(cli, arguments):
    done = cli("bench", *arguments, status=None)
    assert done.returncode and done.stderr.count("\n") == 1 and arguments[0] in done.stderr


def test_a_crash_is_one_line(cli, engine):
    engine("os._exit(9)")
    done = cli("bench", "--engine", "guest", "--jobs", 2, status=1)
    assert re.fullmatch(
        r'tui2048: engine guest: it exited with status 9 \(guest.py:\d+\), at or soon after ".*"\n',
        done.stderr,
    )


def test_an_interrupt_reports_the_finished_games(engine, beacon, launch):
    third = start(CLASSIC, "bench-3", 0).board
    engine(f"if str(board) == '{third}': hang()\nreturn room")
    with launch("bench", "--engine", "guest", "--jobs", "1", "--ms", "600000", "--json") as parent:
        beacon.wait_for_hang()
        parent.send_signal(signal.SIGINT)
        printed, warned = parent.communicate()
    beacon.wait_for_death()
    assert (parent.returncode, json.loads(printed)["games"]) == (130, 2)
    assert warned == b"tui2048: interrupted after 2 of 10 games\n"
