import json
import time

import pytest

from tests.support import circling, played, store
from tui2048.core.daily import daily_seed
from tui2048.core.variant import CLASSIC
from tui2048.engines.kept_reviews import KeptReview, keep
from tui2048.play.progress import daily_streak
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths

DAY, MIDNIGHT = 86_400, 1_700_006_400.0


def stats(cli):
    return json.loads(cli("stats", "--json").stdout)["classic"]


def play_daily(home, when, keys="asd"):
    store(home, played(keys, daily_seed(when), time=when)[1], f"{when:.0f}")


@pytest.mark.parametrize(
    ("days_ago", "current", "longest"),
    [
        ([], 0, 0),
        ([0, 1, 3, 4, 5], 2, 3),
        ([1, 2], 2, 2),
        ([2, 3], 0, 2),
        ([-2, -1, 0], 1, 1),
    ],
)
def test_a_streak_lasts_until_a_whole_utc_date_is_missed(home, days_ago, current, longest):
    for ago in days_ago:
        play_daily(home, MIDNIGHT - ago * DAY + (DAY - 1 if ago else 0))
    play_daily(home, MIDNIGHT - 6 * DAY, keys="")
    streak = daily_streak(Library(Paths.find()).index.listing().games, MIDNIGHT + 1)
    assert (streak.current, streak.longest) == (current, longest)


def test_stats_give_the_streak(cli, home):
    for ago in (5, 6):
        play_daily(home, time.time() // DAY * DAY - ago * DAY)
    assert stats(cli)["streak"] == {"current": 0, "longest": 2}
    assert "Daily streak: 0 days, longest 2." in cli("stats").stdout


def test_accuracy_is_by_engine_from_the_oldest_game_on(cli, home):
    reviews = {"d": ("corner", 40), "c": ("ntuple", 90), "b": ("corner", 60), "a": ("corner", None)}
    for number, id in enumerate(reviews):
        store(home, played("asd", id, time=MIDNIGHT + number)[1], id)
    assert "Run tui2048 review" in cli("stats").stdout
    for id, (engine, accuracy) in reviews.items():
        keep(Paths.find(), KeptReview(id, engine, CLASSIC, accuracy, ()))
    assert stats(cli)["accuracy"] == {"corner": [40, 60], "ntuple": [90]}
    assert "accuracy by corner: 60% last, mean 50% of 2 games" in cli("stats").stdout


def test_tiles_reached_are_of_the_latest_finished_games(cli, home):
    tops = []
    for number in range(23):
        timeline, log = played(circling(2000), str(number), time=MIDNIGHT + number)
        store(home, log, str(number))
        tops.append(timeline.state.position.board.top_tile)
    store(home, played("asd", time=MIDNIGHT + 99)[1], "abandoned")
    cli("--from", "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0", input="a\n")
    recent = stats(cli)["recent"]
    assert recent["unassisted"]["games"] == 20
    assert recent["unassisted"]["reached"]["256"] == sum(top >= 256 for top in tops[3:]) / 20
    assert recent["assisted"] == {"games": 0, "reached": {}}
