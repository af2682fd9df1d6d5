import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from tui2048 import Board, Variant
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.engines import worker
from tui2048.engines.hints import Adviser
from tui2048.plugin.isolation import stopwatch

POSITION = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
"""Every move but up is legal."""
BOARD = Board.parse(POSITION)


def test_hint_values_each_legal_move_best_first(cli):
    hint = json.loads(cli("hint", POSITION, "--json").stdout)
    values = hint["values"]
    assert hint["engine"] == "expectimax"
    assert set(values) == {"left", "down", "right"}
    assert list(values.values()) == sorted(values.values(), reverse=True)
    assert hint["best"] == next(iter(values))


def test_hint_gives_the_engines_reason(cli):
    printed = cli("hint", "2 4/0 8", "--engine", "corner").stdout
    assert printed.split(":")[0] in ("left (corner)", "down (corner)")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2 4/4 2"], "no move is possible"),
        (["0 0/0 0"], "no tiles"),
        (["2 3/0 0"], "3 is not a tile"),
        (["2 0/0 0", "--variant", "classic"], "played on 4x4"),
        ([POSITION, "--engine", "nobody"], "unknown engine 'nobody'"),
        ([POSITION, "--ms", "nan"], "expected a number"),
    ],
)
def test_hint_refuses_in_one_line(cli, arguments, message):
    done = cli("hint", *arguments, status=None)
    assert done.returncode and not done.stdout
    assert message in done.stderr and done.stderr.count("\n") == 1


def test_an_engine_may_print_and_use_plain_strings(cli, engine):
    engine(
        "print('noise'); os.write(1, b'noise'); os.write(2, b'noise'); sys.stdin.read()\n"
        "return {'left': 1, 'down': budget.variant.four_chance, 'right': budget.ms}",
        options="explain=lambda board, best: f'go\\n\\x1b{best}'",
    )
    done = cli("hint", POSITION, "--engine", "guest", "--variant", "even", "--ms", 7, "--json")
    hint = json.loads(done.stdout)
    assert (hint["values"], hint["reason"]) == ({"right": 7, "left": 1, "down": 0.5}, "go ?right")
    assert not done.stderr


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("os._exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "crashed"),
        ("return 'sideways'", "expected a number for each legal direction"),
        ("return room | {'up': 9}", "'up', which is not a legal move"),
        ("return {'left': 1}", "no value for down"),
        ("return room | {'left': '1'}", "not a finite number"),
        ("return room | {'left': float('nan')}", "nan, not a finite number"),
    ],
)
def test_a_fault_is_named_and_the_next_hint_starts_afresh(engine, home, body, cause):
    (fault := home / "fault").touch()
    made = engine(f"if (HOME / 'fault').exists(): {body}\nreturn room")
    with closing(Adviser(*made)) as adviser:
        with pytest.raises(Problem, match=f"^engine guest: .*{cause}"):
            adviser.ask(BOARD, CLASSIC, 1)
        fault.unlink()
        assert adviser.ask(BOARD, CLASSIC, 1).best == "left"


def test_a_failing_prepare_is_named(engine):
    adviser = Adviser(*engine(options="prepare=lambda variant: open('/no/weights')"))
    with pytest.raises(Problem, match="engine guest: FileNotFoundError"):
        adviser.ask(BOARD, CLASSIC, 1)


def test_prepare_runs_once_for_each_variant(engine, home):
    note = "open(HOME / 'notes', 'a', 1).write(variant.name + '\\n')"
    with closing(Adviser(*engine(options=f"prepare=lambda variant: {note}"))) as adviser:
        for variant in (CLASSIC, CLASSIC, Variant("other")):
            adviser.ask(BOARD, variant, 1)
    assert (home / "notes").read_text().split() == ["classic", "other"]


def test_the_worker_loads_no_other_plugin_and_nothing_from_here(cli, engine, tmp_path):
    engine("assert 'tui2048_hints' not in sys.modules\nimport this\nreturn room")
    (tmp_path / "this.py").write_text("raise SystemExit('loaded from the current directory')")
    environment = os.environ | {"PYTHONPATH": f".{os.pathsep}"}
    cli("hint", POSITION, "--engine", "guest", cwd=tmp_path, env=environment)


def test_a_hang_is_given_up_on(engine, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0.1)
    with pytest.raises(Problem, match=rf'guest: it gave no answer .*guest.py:16\), at "{BOARD}"'):
        Adviser(*engine("signal.pause()")).ask(BOARD, CLASSIC, 1)


def test_closing_unblocks_a_question_and_ends_the_worker(engine, beacon):
    adviser = Adviser(*engine("hang()"))
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(adviser.ask, BOARD, CLASSIC, 600_000)
        beacon.wait_for_hang()
        adviser.close()
        with pytest.raises(worker.Cancelled):
            asked.result()
    beacon.wait_for_death()
    with pytest.raises(worker.Cancelled):
        adviser.ask(BOARD, CLASSIC, 1)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_a_stuck_worker_dies_with_its_parent(engine, beacon, launch, how):
    engine("hang()")
    with launch("hint", POSITION, "--engine", "guest", "--ms", "600000") as parent:
        beacon.wait_for_hang()
        os.killpg(parent.pid, how)
        beacon.wait_for_death()
        assert not parent.stderr.read()


def test_time_spent_suspended_is_not_held_against_the_engine(engine, monkeypatch):
    """The game is stopped in the middle of its wait, and finds its clock an hour on."""
    clock = count(step=3600)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: next(clock))
    with closing(Adviser(*engine("import time; time.sleep(0.3)\nreturn room"))) as adviser:
        assert adviser.ask(BOARD, CLASSIC, 1).best == "left"


def test_two_screens_that_ask_at_once_each_get_their_own_answer(engine):
    boards = [Board.parse(text) for text in ("2 4/0 0", "0 0/2 4")] * 10
    with closing(Adviser(*engine())) as adviser, ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda board: adviser.ask(board, Variant("tiny", 2, 2)).best, boards)
        assert list(answers) == ["down", "up"] * 10


@pytest.mark.parametrize("command", [("hint", "2 0/0 0"), ("bench",), ("--plain",), ("analyse",)])
def test_an_extras_engine_that_is_absent_says_how_to_get_it(cli, home, command):
    (home / "settings.toml").write_text('disabled_plugins = ["ntuple"]')  # In case pip has it.
    said = cli(*command, "--engine", "Perfect", status=1).stderr
    assert re.search("`tui2048 plugins (install|enable) ntuple` adds it", said)
