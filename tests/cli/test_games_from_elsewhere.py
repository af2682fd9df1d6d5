import json
import shutil

import pytest

from tests.elsewhere import android, game, plies, verse, web
from tests.support import FIXTURES, lines, shown, store
from tui2048 import Board, Move
from tui2048.play.session import Session
from tui2048.storage.paths import Paths

STEPS = game(30)
FINAL = STEPS[-1][2]


def games(cli):
    return json.loads(cli("games", "--json").stdout)


@pytest.mark.parametrize(
    "text",
    [verse(STEPS), android(plies(STEPS), FINAL), web(FINAL.board, FINAL.score)],
    ids=range(3),
)
def test_a_game_from_elsewhere_is_an_import_like_any(cli, home, text):
    assert "Imported" in cli("import", "-", input=text).stdout
    first = shown(cli)
    assert (first["board"], first["score"], first["best"]) == (str(FINAL.board), FINAL.score, 0)
    assert cli("replay").stdout.count("Score") == first["moves"] + 1
    exported = cli("export").stdout
    cli(input=lines("asdw"))
    for again in (text, exported):
        assert f"{first['id']} is already here" in cli("import", "-", input=again).stdout
    assert shown(cli)["moves"] > first["moves"]
    store(home, exported.encode(), "copied-in")
    assert [game["imported"] for game in games(cli)] == [True]
    assert json.loads(cli("stats", "--json").stdout) == {}


def test_a_longer_replay_extends_the_game_and_another_ending_is_another_game(cli):
    cli("import", "-", input=verse(STEPS[:10]))
    id = shown(cli)["id"]
    cli("import", "-", input=verse(STEPS))
    assert [(game["id"], game["moves"]) for game in games(cli)] == [(id, 30)]
    way, tile, position = STEPS[10]
    other = verse([*STEPS[:10], (way, tile._replace(value=6 - tile.value), position)])
    for _ in range(2):
        cli("import", "-", input=other)
    assert sorted(game["moves"] for game in games(cli)) == [9, 30]


def test_it_is_reviewed_and_undone_with_its_own_tiles(cli):
    steps = game(9, 3, 4)
    cli("import", "-", input=verse(steps))
    assert len(json.loads(cli("review", "--engine", "corner", "--json").stdout)["moves"]) == 9
    cli(input=lines(["undo"] * 5 + [way for way, _, _ in steps[-5:]]))
    assert (shown(cli)["variant"], Board.parse(shown(cli)["board"])) == ("3x4", steps[-1][2].board)


def test_a_retry_from_it_counts_for_nothing_either(cli):
    cli("import", "-", input=verse(STEPS))
    shelf = Session(Paths.find(), plugins=False).shelf
    timeline = shelf.timeline(shown(cli)["id"])
    retry = shelf.branch(timeline.state, timeline.position(20))
    retry.play(Move(retry.state.position.board.legal_moves[0]))
    shelf.close()
    assert (shown(cli)["moves"], shown(cli)["best"]) == (21, 0)
    assert [game["imported"] for game in games(cli)] == [True, True]


def test_a_refused_replay_stores_nothing(cli, home):
    assert "move 30" in cli("import", "-", input=verse(STEPS)[:-1], status=1).stderr
    assert list(home.iterdir()) == []


def test_given_tiles_make_no_daily_and_format_1_has_none(cli, home):
    cli("--daily", input="left\nright\n")
    started, *moves = map(json.loads, cli("export").stdout.splitlines())
    moves[-1]["tile"][2] = 6 - moves[-1]["tile"][2]
    shutil.rmtree(home / "games")
    log = lines(map(json.dumps, [started | {"given": True}, *moves]))
    assert "not the one that the seed gives" in cli("import", "-", input=log, status=1).stderr
    store(home, log.replace('"format": 1', '"format": 2').encode())
    assert "imported" in (listed := cli("games").stdout) and "daily" not in listed


def test_the_stored_sample_of_given_tiles_opens(cli, home):
    shutil.copytree(FIXTURES / "format-2", home, dirs_exist_ok=True)
    [given] = [game for game in games(cli) if game["imported"]]
    assert shown(cli, given["id"])["board"] == "2 0 0 8/0 2 0 0"
