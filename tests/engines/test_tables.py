import json
import re
import signal
import time
from pathlib import Path

import pytest

from tests.engines.solver import files, install
from tests.support import played, store
from tests.terminal import PATIENCE
from tui2048 import Board, Direction
from tui2048.core.rules import Position
from tui2048.engines.commentary import verdict
from tui2048.engines.grades import Grade, GradedMove, Review, worst_first
from tui2048.engines.looks import Worth

OPEN = "0 0 0/0 2 0/0 0 0"
COST = "about 3 minutes and up to 20 MB of disk"


def test_a_command_answers_with_the_next_engine_and_says_how_to_build(cli, home):
    install(home)
    done = cli("hint", OPEN, "--json")
    assert json.loads(done.stdout)["engine"] != "solver"
    assert "`--engine solver` builds" in done.stderr and COST in done.stderr
    assert not files(home)


def test_naming_the_engine_builds_its_table_once_and_it_becomes_the_default(cli, home):
    install(home)
    done = cli("hint", OPEN, "--json", "--engine", "solver")
    assert COST in done.stderr and json.loads(done.stdout)["engine"] == "solver"
    done = cli("hint", OPEN)
    assert done.stdout.startswith("up (solver)") and not done.stderr


@pytest.mark.parametrize("can_keep", [True, False])
def test_a_slight_table_is_built_without_a_word(cli, home, can_keep):
    install(home, seconds=1, megabytes=1)
    if not can_keep:
        (home / "cache").write_text("in the way")
    done = cli("hint", OPEN)
    assert done.stdout.startswith("up (solver)") and not done.stderr
    assert files(home) == ["all.summary", "all.table"] * can_keep


def test_tables_are_listed_built_removed_and_go_with_their_plugin(cli, home):
    install(home)
    assert f"not built: it takes {COST}" in cli("tables").stdout
    cli("tables", "build", "2x3", "--engine", "solver")
    assert all(
        row["built"]
        for row in json.loads(cli("tables", "--json").stdout)
        if row["engine"] == "solver"
    )
    cli("tables", "remove", "classic")
    assert not files(home)
    assert (
        "corner uses no table"
        in cli("tables", "build", "3x3", "--engine", "corner", status=1).stderr
    )
    cli("tables", "build", "classic")
    cli("plugins", "remove", "solver")
    assert not list(home.glob("cache/tables/*"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_build_that_is_ended_leaves_nothing(home, launch, beacon, number):
    install(home)
    (home / "hold").touch()
    with launch("tables", "build", "classic") as command:
        beacon.wait_for_hang()
        assert len(files(home)) == 1
        command.send_signal(number)
    beacon.wait_for_death()
    deadline = time.monotonic() + PATIENCE * (number == signal.SIGKILL)
    while files(home):
        assert time.monotonic() < deadline


def test_a_full_disk_leaves_nothing_and_is_foreseen_if_it_can_be(cli, home):
    install(home)
    (home / "full").touch()
    assert "no space left" in cli("tables", "build", "classic", status=1).stderr
    install(home, megabytes=9e8)
    assert "MB are free" in cli("tables", "build", "classic", status=1).stderr
    assert not files(home)


def test_two_builds_at_once_give_one_table_and_clear_an_abandoned_part(home, launch, beacon):
    install(home)
    (home / "hold").touch()
    (home / "cache/tables/solver").mkdir(parents=True)
    (home / "cache/tables/solver/old.part").touch()
    commands = []
    for _ in range(2):
        commands.append(launch("tables", "build", "classic"))
        beacon.wait_for_hang()
    assert len(files(home)) == 2 and "old.part" not in files(home)
    (home / "hold").unlink()
    for command in commands:
        assert b"is built" in command.communicate()[0]
    assert files(home) == ["all.summary", "all.table"]


def test_a_tables_name_cannot_lead_out_of_its_folder(cli, home):
    install(home, name="../../settings")
    said = cli("hint", OPEN, "--engine", "solver", status=1).stderr
    assert "expected a plain file name" in said


def test_plain_mode_mentions_a_table_once_and_builds_only_when_told(cli, home):
    install(home)
    done = cli("--plain", input="hint\nhint\n")
    assert done.stderr.count(f"Type build for solver's table for classic, which takes {COST}") == 1
    assert done.stdout.count("Hint: ") == 2
    (home / "hold").touch()
    done = cli("--plain", input="build\nyes\nhint\nbuild\nyes\n")
    assert COST in done.stdout and "Hint: " in done.stdout and "is stopped" in done.stdout
    assert files(home) == ["all.declined"]
    assert not cli("--plain", input="hint\n").stderr
    (home / "hold").unlink()
    assert "Hint: up" in cli("--plain", "--from", OPEN, "--engine", "solver", input="hint\n").stdout


def test_an_exact_hint_follows_the_points_and_tells_of_a_better_chance(cli, home):
    install(home, seconds=0, megabytes=0)
    said = cli("hint", OPEN).stdout
    assert said.startswith("up (solver)")
    assert "Left is about as good. Down and right are worse by 40 and 800 points." in said
    assert "To make 512 at any cost, go left." in said


def test_an_exact_review_names_each_fault_with_its_cost_and_needs_no_trials(cli, home):
    install(home, seconds=0, megabytes=0)
    store(home, played("sdsdsdwa")[1])
    for _ in ("fresh", "kept"):
        review = json.loads(cli("review", "game", "--json").stdout)
        worst = review["worst"][0]
        assert (worst["played"], worst["grade"], worst["cost"]) == ("right", "blunder", 800)
        assert not any(move["trials"] for move in review["moves"])
        graded = {(move["cost"], move["grade"]) for move in review["moves"]}
        assert graded >= {(0, "best"), (40, "mistake")}
    assert "right costs 800 points on average" in cli("review", "game").stdout


def test_a_builds_summary_is_shown_as_text_while_its_table_lasts(cli, home):
    install(home)
    summary = "All is ?[1msolved."
    assert summary in cli("tables", "build", "classic").stdout
    assert f"classic: {summary}" in cli("tables").stdout
    assert json.loads(cli("tables", "--json").stdout)[0]["summary"] == summary
    (home / "cache/tables/solver/all.table").unlink()
    assert summary not in cli("tables").stdout


def test_the_next_engine_answers_when_a_table_proves_damaged(cli, home):
    install(home)
    cli("tables", "build", "classic")
    (home / "cache/tables/solver/all.table").write_text("half")
    done = cli("hint", "-", input=f"{OPEN}\n" * 2)
    assert done.stdout.count("(expectimax)") == 2
    assert done.stderr.count("damaged") == done.stderr.count("`--engine solver` builds") == 1


def test_hint_and_bench_take_a_size_for_a_variant(cli):
    assert cli("hint", "2 0 0/0 0 2", "--variant", "2x3").stdout
    said = cli("bench", "--variant", "2x3", "--engine", "corner", "--games", "1", "--json").stdout
    assert json.loads(said)["variant"] == "2x3"


def test_a_win_comes_first_and_exact_values_stay_true(cli, home):
    install(home, seconds=0, megabytes=0)
    position = "1024 1024 0 0/0 0 0 0/0 0 2 0/0 0 0 0"
    answer = json.loads(cli("hint", position, "--variant", "twos", "--json").stdout)
    assert answer["exact"] and answer["best"] == "left"
    true = [("left", 998), ("right", 200), ("up", 1000), ("down", 960)]
    assert list(answer["values"].items()) == true
    assert "Up and down are worse." in answer["sentence"]


def test_an_exact_hint_says_what_a_safer_move_costs(cli, home):
    install(home, seconds=0, megabytes=0)
    said = cli("hint", "1024 0 4/256 32 128/512 32 2").stdout
    assert re.search(r"Left is safer \(\d+%\), but worse by 2 points", said)


def test_the_costliest_move_may_be_a_mere_inaccuracy():
    def move(number, grade, cost):
        position = Position(Board.parse(OPEN), moves=number - 1)
        way = Direction.UP
        return GradedMove(number - 1, position, way, way, grade, 0, worth=Worth(0, cost))

    moves = [move(1, Grade.INACCURACY, 150), move(2, Grade.MISTAKE, 50)]
    review = Review("solver", moves, 50, worst_first(moves), True, None)
    assert verdict(review) == "The move that cost most was 1."


def test_the_references_example_builds_and_answers(cli, home):
    reference = (Path(__file__).parents[2] / "docs/plugin-reference.md").read_text("utf-8")
    example = re.search(r"## `Table`.*?```python\n(.*?)```", reference, re.DOTALL)[1]
    (home / "plugins").mkdir(exist_ok=True)
    (home / "plugins/rows.py").write_text(example)
    said = cli("hint", "2 2 4 0/0 0 0 2", "--engine", "rows", "--json").stdout
    assert json.loads(said)["values"] == {"left": 6, "right": 6, "up": 5, "down": 5}
