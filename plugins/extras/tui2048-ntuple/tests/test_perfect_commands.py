"""The `perfect` engine through the installed command."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

START = "2 0 0/0 0 2"


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, input="", **variables):
        command = [Path(sys.executable).with_name("tui2048"), *arguments]
        environment = os.environ | {"TUI2048_HOME": str(tmp_path)} | variables
        return subprocess.run(
            command, input=input, env=environment, capture_output=True, text=True, check=True
        )

    return run


def test_a_position_in_the_table_needs_no_numba(cli):
    cli("tables", "build", "2x3")
    done = cli("hint", START, "--json", PYTHONPROFILEIMPORTTIME="1", TUI2048_DEBUG="1")
    assert json.loads(done.stdout)["engine"] == "perfect"
    assert "perfect.oracle" in done.stderr and "numpy" not in done.stderr


def test_real_games_score_what_the_table_says(cli):
    arguments = "--engine", "perfect", "--variant", "2x4", "--games", "60", "--jobs", "1", "--json"
    low, high = json.loads(cli("bench", *arguments).stdout)["interval_95"]
    assert low < 2641.87 < high


def test_its_own_moves_have_no_faults_when_a_player_makes_them(cli):
    game = "--plain", "--from", START, "--seed", "own"
    said = cli(*game, input="autoplay\n").stdout
    moves = re.findall(r"^(Up|Left|Down|Right)\. ", said, re.MULTILINE)
    cli(*game, input="\n".join(moves))
    review = json.loads(cli("review", "--json").stdout)
    assert review["accuracy"] == 100 and review["counts"]["best"] == len(moves) > 20


def test_faults_are_named_in_the_order_of_their_cost(cli):
    cli("--plain", "--from", START, "--seed", "b", input="left\nup\nright\ndown\n" * 30)
    worst = json.loads(cli("review", "--json").stdout)["worst"]
    costs = [move["cost"] for move in worst]
    assert len(costs) > 1 and costs == sorted(costs, reverse=True)


def test_a_blunder_is_named_with_its_cost(cli):
    position = "2 4/8 16/0 2"
    values = json.loads(cli("hint", position, "--json").stdout)["values"]
    cli("--plain", "--from", position, input="left\n")
    (fault,) = json.loads(cli("review", "--json").stdout)["worst"]
    assert (fault["grade"], fault["best"]) == ("blunder", "down")
    assert fault["cost"] == values["down"] - values["left"]


def test_a_build_tells_what_perfect_play_gets_from_the_opening(cli):
    said = cli("tables", "build", "2x3").stdout
    assert "a mean of 480.258272" in said and "64: 0.939264, 128: 0.056992" in said


def test_an_estimate_says_so_and_shows_no_numbers(cli):
    answer = json.loads(cli("hint", "32768 2 0/0 4 0", "--json").stdout)
    assert "An estimate" in answer["sentence"]
    assert (answer["exact"], answer["values"], answer["chances"]) == (False, {}, None)


def test_a_small_table_that_is_damaged_costs_no_hint(cli, tmp_path):
    sound = cli("hint", START).stdout
    (table,) = tmp_path.glob("cache/tables/*/*.table")
    os.truncate(table, 1000)
    done = cli("hint", START)
    assert "damaged" in done.stderr and done.stdout == sound
