"""What the logs prove, and the index that follows them."""

import shutil
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.serving import enrol
from tests.support import circling, played, store
from tui2048.core.daily import daily_seed
from tui2048.core.events import Hinted, Jumped, Move
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.server.folder import Folder
from tui2048.server.leaderboard import Leaderboard
from tui2048.server.names import claim, name_of, skeleton, tidy
from tui2048.server.rank_index import RankIndex
from tui2048.storage.codec import decode, encode
from tui2048.storage.fold import Fold

DAY = 86400
SMALL = Variant("2x2", 2, 2)


class Club:
    def __init__(self, root):
        self.folder = Folder(root)
        self.home, self.seeds = enrol(root, "Ada")
        self.board = Leaderboard(self.folder, self.seeds.secret, "reader")

    def scores(self):
        tables = self.board.standings().all_time
        return [(row.name, row.score) for table in tables for row in table.rows]

    def store(self, log, id="game"):
        store(self.home, log, id)
        (self.home / "last-game").write_text(id)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "server")


def legal_move(timeline, time, by="player"):
    way = timeline.state.position.board.legal_moves[0]
    return encode(timeline.decide(Move(way, by), time))


def test_help_unranks_a_game_unless_it_was_over(club):
    timeline, log = played(circling(30), club.seeds.fresh())
    for help in (encode(Hinted(1)), encode(Jumped(0, 1)), legal_move(timeline, 1, "engine")):
        club.store(log)
        assert club.scores() == [("Ada", timeline.state.position.score)]
        club.store(log + help)
        assert club.scores() == []
    club.store(log + encode(Hinted(1)).replace(b"hinted", b"hinte\\u0064"))
    assert club.scores() == []
    while not (ended := played(circling(400), club.seeds.fresh(), SMALL))[0].state.position.score:
        pass
    club.store(ended[1] + encode(Jumped(0, 1)) + encode(Hinted(1)))
    assert club.scores() == [("Ada", ended[0].state.position.score)]
    (row,) = club.board.standings().all_time[1].rows
    assert club.board.replay(row).state.over


def test_only_games_that_were_dealt_here_to_this_player_count(club):
    now, others = time.time(), enrol(club.folder.root, "Bob")[1]
    seeds = ["test", others.fresh(), daily_seed(now), daily_seed(now, "0" * 32)]
    seeds += [club.seeds.daily(now - DAY), club.seeds._replace(secret=bytes(32)).fresh()]
    for number, seed in enumerate(seeds):
        club.store(played(circling(30), seed, time=now)[1], str(number))
    timeline, log = played(circling(30), club.seeds.fresh())
    moves = log.partition(b"\n")[2]
    for mark in ("custom", "imported", "given"):
        club.store(encode(replace(timeline.state.started, **{mark: True})) + moves, mark)
    club.store(b"junk", "junk")
    assert club.scores() == []


def test_a_daily_counts_until_midnight_and_can_then_be_replayed(club):
    midnight = time.time() // DAY * DAY
    timeline, log = played(circling(30), club.seeds.daily(midnight - 1), time=midnight - 1)
    in_time = timeline.state.position
    for _ in range(10):
        timeline.apply(
            event := timeline.decide(Move(timeline.state.position.board.legal_moves[0]), midnight)
        )
        log += encode(event)
    club.store(log + encode(Hinted(midnight)))
    today, yesterday, (all_time,) = club.board.standings()
    assert not today.rows and yesterday.rows == all_time.rows
    assert yesterday.rows[0].score == in_time.score
    assert club.board.replay(yesterday.rows[0]).state.position == in_time


def test_a_game_in_play_is_sealed_whatever_the_index_says(club):
    club.store(played(circling(30), club.seeds.fresh())[1])
    (row,) = club.board.standings().all_time[0].rows
    assert row.sealed
    with pytest.raises(Problem, match="once the game is over"):
        club.board.replay(row._replace(sealed=""))


def test_each_player_has_their_best_and_the_earlier_wins_a_tie(club):
    now, expected = time.time() // DAY * DAY, []
    for name, began in (("Late", now + 2), ("Early", now + 1)):
        home, seeds = enrol(club.folder.root, name)
        timeline, log = played(circling(60), seeds.daily(now), time=began)
        store(home, log, "best")
        store(home, played(circling(8), seeds.fresh())[1], "worse")
        expected.insert(0, (name, timeline.state.position.score))
    assert club.scores() == expected


@pytest.mark.parametrize("harm", [None, b"", b"junk" * 2000, "cut"])
def test_the_index_is_rebuilt_and_forgets_whoever_is_removed(club, harm):
    club.store(played(circling(30), club.seeds.fresh())[1])
    before, file = club.scores(), club.folder.leaderboard
    if harm is None:
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:5000] if harm == "cut" else harm)
    assert club.scores() == before != []
    shutil.rmtree(club.home)
    assert club.scores() == []


def test_a_long_game_is_not_folded_again_for_each_move(club, monkeypatch):
    timeline, log = played(circling(4000), club.seeds.fresh(), Variant("8x8", 8, 8, 1 << 17))
    club.store(log)
    assert club.scores() == [("Ada", timeline.state.position.score)]
    fed, feed = [], Fold.feed
    monkeypatch.setattr(Fold, "feed", lambda fold, more: feed(fold, fed.append(more) or more))
    club.store(log + (move := legal_move(timeline, 1)))
    timeline.apply(decode(move))
    assert club.scores() == [("Ada", timeline.state.position.score)] and fed == [move]
    club.store(log + move + encode(Hinted(1)))
    assert club.scores() == []


def test_a_start_notices_logs_that_were_edited_by_hand(club):
    log = played(circling(30), club.seeds.fresh())[1]
    club.store(log, "old")
    club.store(played("", club.seeds.fresh())[1], "last")
    assert club.scores()
    store(club.home, log + encode(Hinted(1)), "old")
    RankIndex(club.folder, club.seeds.secret).check()
    assert club.scores() == []


@pytest.mark.parametrize(
    "wanted",
    [
        *(
            "ADA",
            " a d a ",
            "Ada\u00a0",
            "A\u0301da",
            "Ａda",
            "Аdа",
            "A.d-a!",
            "Ada\u3164",
            "Ad\u200da",
        ),
        *("Guest", "player-0123456789", "", "\u2800", "!!!", "x" * 21, "字" * 11, "\u202eadA"),
        *("a\x1b[2J", "e" + "\u0301" * 9, "\u0301x", "x" + "\u1161" * 9),
    ],
)
def test_names_that_are_refused(club, wanted):
    other = enrol(club.folder.root, "Bob")[0]
    with pytest.raises(Problem):
        claim(club.folder, other.name, wanted)
    assert name_of(other) == "Bob"


@pytest.mark.parametrize(
    "wanted", ["ada", "山田 太郎", "Łukasz", "नमस्ते", "../../x", "[b]x[/y]", "$(id)"]
)
def test_names_that_are_kept_as_written(club, wanted):
    assert claim(club.folder, club.home.name, wanted) == name_of(club.home) == wanted


@given(st.text(max_size=12))
def test_any_name_that_is_taken_is_one_short_line(written):
    try:
        name = tidy(written)
    except Problem:
        return
    assert name.isprintable() and 0 < cell_len(name) <= 20
    assert tidy(name) == name and skeleton(name) == skeleton(name.casefold())
