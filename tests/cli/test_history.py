import json
import time

import pytest

from tests.support import SEED, board_after, circling, lines, played, shown, store

TIMELINE, LOG = played(circling(30))


@pytest.fixture
def take_in(cli, tmp_path):
    def run(content, status=0):
        (tmp_path / "sent.jsonl").write_bytes(content)
        return cli("import", tmp_path / "sent.jsonl", status=status)

    return run


def games(cli):
    return json.loads(cli("games", "--json").stdout)


def test_games_and_statistics_keep_assisted_play_apart(cli):
    cli("--seed", SEED, input=lines(circling(30)))
    fair = shown(cli)
    cli("--from", "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0", input="a\n")
    listed = [(game["score"], game["top_tile"], game["assisted"]) for game in games(cli)]
    top = TIMELINE.state.position.board.top_tile
    assert listed == [(2048, 2048, True), (fair["score"], top, False)]
    stats = json.loads(cli("stats", "--json").stdout)["classic"]
    assert stats["assisted"] == {
        "games": 1, "wins": 1, "best": 2048, "top_tiles": {"2048": 1}, "scores": [2048],
    }  # fmt: skip
    assert (stats["unassisted"]["wins"], stats["unassisted"]["best"]) == (0, fair["score"])
    assert "won, assisted" in cli("games").stdout
    assert "2048 ████" in cli("stats").stdout


def test_charts_are_ascii_under_a_locale_that_is_not_utf8(cli, home, monkeypatch):
    store(home, LOG)
    monkeypatch.setenv("LC_ALL", "C")
    said = cli("stats").stdout
    assert said.isascii()
    assert "####" in said


def test_replay_prints_every_position(cli, home):
    store(home, LOG)
    said = cli("replay").stdout
    assert said.count("Score") == TIMELINE.state.position.moves + 1
    last = "/".join(" ".join(row.replace(".", "0").split()) for row in said.splitlines()[-4:])
    assert last == str(TIMELINE.state.position.board)


def test_the_daily_game_is_the_dates_and_resumes_and_ends_with_a_result(cli, monkeypatch):
    monkeypatch.setenv("TZ", "XXX-14")
    before = time.strftime("%Y-%m-%d", time.gmtime())
    cli("--daily", input=lines("asd"))
    seed = json.loads(cli("export").stdout.splitlines()[0])["seed"]
    assert shown(cli)["board"] == str(board_after("asd", seed))
    begun = shown(cli)["id"]
    cli("--new")
    said = cli("--daily", input=lines(circling(4000))).stdout
    if before != time.strftime("%Y-%m-%d", time.gmtime()):
        pytest.skip("midnight passed")
    assert (seed, shown(cli)["id"]) == (f"daily-{before}", begun)
    assert f"tui2048 daily {before}: {shown(cli)['score']:,} points, top tile " in said


def test_an_import_is_played_last_but_counts_toward_no_best(cli, take_in):
    cli("--from", "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    cli("--seed", "one move, no merge", input="s\n")
    take_in(LOG)
    game = shown(cli)
    assert (game["board"], game["best"]) == (str(TIMELINE.state.position.board), 0)
    assert cli("export").stdout.encode() == LOG
    cli(input=lines("asd"))
    assert "Best 0." in cli("--new").stdout
    assert json.loads(cli("stats", "--json").stdout)["classic"]["unassisted"]["games"] == 1


def test_a_file_that_came_through_windows_is_the_same_game(cli, take_in):
    assert "Imported" in take_in(b"\xef\xbb\xbf\r\n" + LOG.replace(b"\n", b"\r\n\r\n")).stdout
    assert "already here" in take_in(LOG.rstrip()).stdout
    assert "already here" in cli("import", "-", input=LOG.decode()).stdout
    assert len(games(cli)) == 1


def test_a_later_export_extends_an_import_and_a_different_line_is_another_game(cli, take_in):
    take_in(played(circling(10))[1])
    take_in(LOG)
    assert [game["moves"] for game in games(cli)] == [TIMELINE.state.position.moves]
    for _ in range(2):
        take_in(played("dsaw" * 3)[1])
    assert len(games(cli)) == 2


def test_importing_ones_own_game_changes_nothing(cli, take_in):
    cli("--seed", SEED, input=lines(circling(30)))
    before = shown(cli)
    assert "already here" in take_in(cli("export").stdout.encode()).stdout
    assert shown(cli) == before


def spoilt(row, **changes):
    events = [json.loads(line) for line in LOG.splitlines()]
    events[row - 1] |= changes
    return lines(map(json.dumps, events)).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (spoilt(5, tile=[0, 0, 1024]), "line 5: the new tile is not the one that the seed gives"),
        (spoilt(1, seed="luckier"), "line 1: the opening is not the one that the seed gives"),
        (spoilt(1, score=9000), "line 1: the opening"),
        (spoilt(7, event="jumped", to=99), "line 7: this game has no position 99"),
        (spoilt(3, event="continued"), "line 3: there is no win"),
        (spoilt(3, direction="north"), "line 3: unknown direction 'north'"),
        (spoilt(1, format=3), "newer format 3"),
        (LOG + LOG, "the game has already started"),
        (LOG[:-9], "not a complete JSON object"),
        (LOG.decode().encode("utf-16"), "save it as UTF-8"),
        (b"[" * 60_000, "line 1: not a complete JSON object"),
        (b"\n", "empty"),
    ],
    ids=range(12),
)
def test_an_impossible_game_is_refused_and_nothing_is_stored(take_in, home, content, cause):
    assert cause in take_in(content, status=1).stderr
    assert list(home.iterdir()) == []
