"""Whatever a plugin does, the game starts, plays and quits."""

import json
import os
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.conftest import COMMAND
from tests.plugin.samples import TOOLS, hook, unpacked, variant, write
from tests.support import played
from tui2048 import GameView
from tui2048.core.variant import CLASSIC
from tui2048.play import plugin_actions
from tui2048.play.session import Session
from tui2048.plugin import limits
from tui2048.plugin.sources import find_sources
from tui2048.storage.paths import Paths

PLAY = ("--plain", "--from", "2 2/0 0")


def action(body):
    return TOOLS + hook("actions", f"return [Action('go', lambda game: {body})]")


def engine(supports):
    evaluate = "lambda board, budget: dict.fromkeys(board.legal_moves, 0)"
    item = f"HintEngine('mine', {evaluate}, supports={supports}, strength=999)"
    return TOOLS + hook("hint_engines", f"return [{item}]")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv(limits.VARIABLE, "2")


@pytest.fixture
def session():
    sessions = []
    yield lambda: sessions.append(Session(Paths.find())) or sessions[-1]
    for opened in sessions:
        opened.close()


def test_plugins_that_hang_or_die_as_they_load_cost_only_themselves(cli, home, impatient):
    faults = {
        "blocks": ("block()", "took over 2 s"),
        "hook": (hook("variants", "swallow()"), "took over 2 s"),
        "generator": (hook("variants", "yield Variant('a'); block()"), "took over 2 s"),
        "message": ("raise Hostile", "took over 2 s"),
        "stops": ("os.kill(os.getpid(), 19)", "took over 2 s"),
        "exits": ("os._exit(0)", "status 0"),
        "crashes": ("segfault()", "crashed (Segmentation fault"),
        "interrupts": ("raise KeyboardInterrupt", "ended the process"),
        "group": ("os.killpg(0, 9)", "crashed"),
        "closes": ("os.closerange(3, 99); block()", "stopped answering"),
    }
    for name, (code, _) in faults.items():
        write(home / f"plugins/{name}.py", TOOLS + code)
    many = hook(
        "variants", "return [Variant(f'v{n}', description=str(n) * 99) for n in range(999)]"
    )
    write(home / "plugins/zz.py", many)
    for _ in range(2):
        done = cli(*PLAY, input="left\nundo\n")
        notices = {line.split()[2].rstrip(":"): line for line in done.stderr.splitlines()}
        assert set(notices) == set(faults)
        assert [name for name, (_, cause) in faults.items() if cause not in notices[name]] == []
        assert "Undo." in done.stdout


@pytest.mark.parametrize("remedy", ["edit", "enable", "a day"])
def test_a_plugin_that_hung_is_skipped_until(cli, home, session, monkeypatch, tmp_path, remedy):
    code = TOOLS + "if 'STUCK' in os.environ: block()\n" + variant("tide")
    site = unpacked(tmp_path / "site", "sea", code)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    cli(*PLAY, env=os.environ | {"STUCK": "yes", limits.VARIABLE: "0"})
    assert "`tui2048 plugins enable sea` tries it again" in session().catalog.problems[0]
    if remedy == "edit":
        write(site / "sea.py", variant("tide") + "\n")
    elif remedy == "enable":
        cli("plugins", "enable", "sea")
    else:
        monkeypatch.setattr(limits, "_SKIP_SECONDS", 0)
    assert "tide" in session().catalog.variants


def test_a_killed_start_and_a_second_terminal_mark_no_plugin(cli, home):
    os.mkfifo("loading")
    slow = (
        "if 'SLOW' in os.environ: os.write(os.open('loading', 1), b'%d' % os.getpid()); block()\n"
    )
    write(home / "plugins/sea.py", TOOLS + slow + variant("tide"))
    with subprocess.Popen([COMMAND, "--plain"], env=os.environ | {"SLOW": ""}) as first:
        with Path("loading").open("rb", 0) as loading:
            loader = psutil.Process(int(loading.read(20)))
        assert not cli("--variant", "tide").stderr
        first.kill()
    assert not cli("--variant", "tide").stderr
    assert not loader.is_running() or loader.status() == psutil.STATUS_ZOMBIE


def test_a_slow_plugin_that_is_sound_gets_the_time_that_it_needs(cli, home):
    write(home / "plugins/sea.py", variant("tide"))
    [source] = [s for s in find_sources(Paths.find()) if s.name == "sea"]
    limits.LoadLimits(Paths.find()).loaded(source, took=8)
    assert limits.LoadLimits(Paths.find()).seconds_for(source) == 16


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("block()", "no answer"),
        ("swallow()", "no answer"),
        ("Hostile()", "no answer"),
        ("time.sleep(999)", "did not finish"),
    ],
)
def test_an_action_that_hangs_holds_the_game_up_once(home, session, monkeypatch, body, cause):
    monkeypatch.setattr(plugin_actions, "ACTION_SECONDS", 0.05)
    write(home / "plugins/bad.py", action(body))
    opened = session()
    seat, go = opened.seat(opened.shelf.new(CLASSIC)), opened.keymap.controls["go"]
    assert go.perform(seat).said == "Go failed."
    assert "off until the next start" in go.perform(seat).said
    [notice] = opened.notices.take()
    assert cause in notice


@pytest.mark.parametrize("death", ["os._exit(3)", "segfault()"])
def test_after_an_action_dies_its_plugin_starts_afresh(cli, home, death):
    write(home / "plugins/bad.py", action(f"'Alive.' if game.moves else {death}"))
    done = cli(*PLAY, input="go\nleft\ngo\n")
    assert "plugin bad: action go: it " in done.stderr
    assert "Alive." in done.stdout


@pytest.mark.parametrize("supports", ["block", "swallow", "segfault", "lambda _: os._exit(0)"])
def test_a_bad_supports_leaves_the_other_engines(cli, home, supports):
    write(home / "plugins/bad.py", engine(supports))
    done = cli("hint", "2 2/0 0", "--json")
    assert json.loads(done.stdout)["engine"] == "expectimax"
    assert "plugin bad: supports: " in done.stderr


def test_an_engine_whose_supports_is_late_joins_when_it_answers(home, session):
    os.mkfifo("go")
    write(home / "plugins/late.py", engine("lambda _: open('go').read()"))
    catalog = session().catalog
    assert catalog.engine(None, CLASSIC).name == "expectimax"
    write("go", "yes")
    while catalog.engine(None, CLASSIC).name != "mine":
        pass


def test_nothing_of_a_plugins_reaches_the_terminal_or_delays_quitting(cli, home):
    mischief = """
def noise(*_):
    for stream in (1, 2):
        os.write(stream, b"noise" * 99999)
    print("noise", file=sys.__stderr__)
    os.system("echo noise; cat")
    return "Done."

noise()
threading.Thread(target=swallow).start()
atexit.register(block)
"""
    write(home / "plugins/loud.py", action("noise()") + mischief)
    done = cli(*PLAY, input="go\nleft\n")
    assert "Done." in done.stdout and "Score 4." in done.stdout
    assert "noise" not in done.stdout + done.stderr + cli("plugins").stdout


def test_a_plugins_own_classes_stay_in_its_process(cli, home):
    code = """
import enum
from tui2048 import *

class Name(enum.StrEnum):
    TIDE = "tide"

class Rules(Variant):
    __eq__ = __hash__ = __reduce__ = block

class Back(Jump):
    pass

@hookimpl
def tui2048_variants():
    return [Rules(Name.TIDE, 2, 2)]
"""
    write(home / "plugins/odd.py", action("Back(0)") + code)
    done = cli(*PLAY, "--variant", "tide", input="left\ngo\n")
    assert "Go." in done.stdout
    assert not done.stderr


@pytest.mark.parametrize("threads", [False, True], ids=["forked", "spawned"])
def test_an_action_keeps_its_state_sees_the_whole_game_and_saves_at_exit(home, threads):
    code = """
seen, log = [], open("log", "w")
atexit.register(lambda: log.write(f"{len(seen)} calls"))
"""
    body = "seen.append(game) or f'{len(seen)} {game.children(0)} {game.board_at(game.parent(2))}'"
    write(home / "plugins/counter.py", action(body) + code)
    timeline, _ = played("asd")
    stop = threading.Event()
    if threads:
        threading.Thread(target=stop.wait, daemon=True).start()
    with closing(Session(Paths.find())) as session:
        stop.set()
        answers = [session.catalog.act("go", GameView(timeline), 60).lines[0] for _ in range(2)]
    assert answers == [f"{n} [1] {timeline.position(1).board}" for n in (1, 2)]
    assert Path("log").read_text() == "2 calls"


@pytest.mark.parametrize("words", ["hint 2_2/0_0", "bench", "review", "plugins install sea.py"])
def test_what_native_windows_cannot_do_names_wsl(cli, home, words):
    write("sea.py", variant("tide"))
    cli(*PLAY, input="left\n")
    windows = "import select, signal; del select.poll, signal.SIGHUP, signal.SIGKILL"
    code = f"{windows}; from tui2048.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", code, *(word.replace("_", " ") for word in words.split())]
    done = subprocess.run(command, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "WSL" in line
