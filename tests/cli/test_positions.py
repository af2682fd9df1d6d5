import json
import subprocess

from tests.conftest import COMMAND
from tests.support import SEED, circling, lines, shown

HINT = ("hint", "-", "--engine", "corner", "--json")


def positions(done):
    return [json.loads(line)["position"] for line in done.stdout.splitlines()]


def test_what_we_print_is_taken_back(cli):
    plain = cli("--seed", SEED, input=lines([*circling(6), "help", "panels", "what"])).stdout
    game = shown(cli)
    for printed in (plain, cli("show").stdout, cli("replay").stdout):
        assert positions(cli(*HINT, input=printed))[-1] == game["board"]
        cli("--from", printed)
        assert shown(cli)["board"] == game["board"]
    assert len(positions(cli(*HINT, input=plain))) == game["moves"] + 1


def test_a_variant_gives_a_code_its_shape(cli):
    assert "8 characters" in cli("--from", "11000003", status=1).stderr
    cli("--from", "11000003", "--variant", "2x4")
    assert shown(cli)["board"] == "2 2 0 0/0 0 0 8"
    assert cli("hint", "11000003", "--variant", "2x4", "--engine", "corner").stdout


def test_a_wrong_position_fails_the_run_but_stops_nothing(cli):
    given = ["\ufeff2 0/0 4", "[1,2,3,0]", "", "2 4/4 2", "2 " * 90_000, "100020003"]
    done = cli(*HINT, input=lines(given), status=1)
    assert positions(done) == ["2 0/0 4", "2 0 0/0 4 0/0 0 8"]
    exponents, stuck, long = done.stderr.splitlines()
    assert "line 2: " in exponents and "exponents" in exponents
    assert "line 4: no move" in stuck
    assert "line 5: over the limit" in long
    assert "no position" in cli(*HINT, status=1).stderr


def test_each_position_is_answered_as_it_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, *HINT], **pipes) as hint:
        for text, only in (("2 4/0 8", {"left", "down"}), ("2 4\n. .", {"down"})):
            print(text, file=hint.stdin, flush=True)
            assert set(json.loads(hint.stdout.readline())["values"]) == only
    assert hint.returncode == 0
