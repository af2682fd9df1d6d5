"""Panels and observers: what they are told, and that a bad one costs only itself."""

import json
import os
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.plugin.samples import TOOLS, hook, write
from tests.storage.mishaps import full_disk, listed, move
from tests.support import NEARLY_WON, SEED, circling, lines, played, store
from tests.terminal import COMMAND, Terminal
from tui2048 import Jump, Variant
from tui2048.core.variant import CLASSIC
from tui2048.play import watcher, watchers
from tui2048.play.session import Session
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.isolation.mirror import Mirror
from tui2048.plugin.isolation.wire import encode
from tui2048.plugin.sources import find_sources
from tui2048.plugin.view import GameView
from tui2048.storage.paths import Paths

NOTE = "print(type(event).__name__, game.moves, file=open('heard', 'a'), flush=True)"


def observer(body, name="spy"):
    return TOOLS + hook("observers", f"return [Observer({name!r}, lambda game, event: {body})]")


def panel(body, name="sign"):
    return TOOLS + hook("panels", f"return [Panel({name!r}, lambda game: {body})]")


def heard():
    return Path("heard").read_text().splitlines()


def moves(count):
    return [f"Moved {number + 1}" for number in range(count)]


def test_plain_mode_prints_each_line_before_the_next_commands_output(cli, home):
    write(home / "plugins/spy.py", observer("f'Saw {type(event).__name__} {game.jumps}'"))
    typed = lines(["hint", "left", "continue", "undo", "?"])
    printed = cli("--plain", "--from", NEARLY_WON, input=typed).stdout.splitlines()
    marks = ("Saw Began 0", "Hint:", "Saw Hinted 0", "You win!", "Saw Moved 0", "Saw Continued 0")
    marks += ("Undo.", "Saw Jumped 1", "up or w")
    assert tuple(mark for line in printed for mark in marks if line.startswith(mark)) == marks


def test_a_burst_from_before_the_app_is_up_to_the_quit_is_heard_in_order(home):
    write(home / "plugins/spy.py", observer(NOTE))
    keys = circling(120)
    with Terminal([COMMAND, "--seed", SEED]) as terminal:
        terminal.wait("SCORE")
        terminal.send(keys + "q")
        assert terminal.wait_for_exit() == 0
    assert heard() == ["Began 0", *moves(played(keys)[0].state.position.moves)]


def test_nothing_that_a_plugin_is_sent_holds_the_seed(cli, home):
    body = "str([game.id, b'sesame' in __import__('pickle').dumps((game, event))])"
    write(home / "plugins/spy.py", observer(body))
    printed = cli("--plain", "--seed", "sesame", input=lines("asu")).stdout
    assert printed.count(str([listed(cli)[0]["id"], False])) == 4


def test_events_wait_until_they_are_saved(home):
    write(home / "plugins/spy.py", observer("str(game.moves)"))
    with closing(Session(Paths.find())) as session:
        game = session.shelf.new(CLASSIC)
        with full_disk():
            move(game, 3)
            session.watchers.wait("observer")
            assert list(session.watchers.said) == ["0"]
    assert list(session.watchers.said) == ["0", "1", "2", "3"]


@pytest.mark.parametrize("kind", [panel, observer])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}[game.moves]", "KeyError"),
        ("7", "expected text or None, got 7"),
        ("time.sleep(999)", "did not finish"),
        ("block()", "no answer"),
        ("segfault()", "crashed"),
    ],
)
def test_a_bad_one_gets_one_notice_and_the_others_go_on(home, monkeypatch, kind, body, cause):
    write(home / "plugins/bad.py", kind(body, "bad"))
    write(home / "plugins/spy.py", observer(NOTE))
    if cause in ("did not finish", "no answer"):
        monkeypatch.setattr(watcher, "CALL_SECONDS", 0.5)
    with closing(Session(Paths.find())) as session:
        game = session.shelf.new(CLASSIC)
        for _ in range(5):
            move(game)
            session.watchers.refresh(game)
        session.watchers.wait("panel")
        assert [lines[0] for lines in session.watchers.panels()] == ["Moves 5"]
    [notice] = session.notices.told
    assert notice.startswith(f"plugin bad: {kind.__name__} bad: ")
    assert cause in notice and "(bad.py:" in notice
    assert heard() == ["Began 0", *moves(5)]


def test_play_goes_on_while_they_are_stuck_and_quitting_says_what_was_missed(home, monkeypatch):
    monkeypatch.setattr(watcher, "CALL_SECONDS", 999)
    monkeypatch.setattr(watchers, "WAIT_SECONDS", 0)
    write(home / "plugins/spy.py", observer("block()"))
    write(home / "plugins/sign.py", panel("block()"))
    with closing(Session(Paths.find())) as session:
        game = session.shelf.new(CLASSIC)
        for _ in range(9):
            move(game)
            session.watchers.refresh(game)
    [notice] = session.notices.told
    assert "observer spy: it is too slow" in notice and "10 events" in notice


def test_a_flood_is_cut_short_and_stays_text(cli, home):
    flood = "'\\x1b[2J[b]x\\n' * 999_999"
    write(home / "plugins/spy.py", observer(flood))
    write(home / "plugins/sign.py", panel(flood))
    printed = cli("--plain", "--seed", SEED, input="a\npanels\n").stdout
    assert "[b]x" in printed and "\x1b" not in printed and len(printed) < 1000


def test_they_follow_plugins_that_are_loaded_again(home):
    os.mkfifo("gate")
    write(home / "plugins/spy.py", observer("open('gate').read()"))
    with closing(Session(Paths.find())) as session:
        move(game := session.shelf.new(CLASSIC), 2)
        session.catalog.close()
        write(home / "plugins/spy.py", observer(NOTE))
        write(home / "plugins/sign.py", panel("'New!'"))
        session.catalog = Catalog(find_sources(session.paths), ["moves-and-time"])
        session.watchers.on_change = (changed := threading.Event()).set
        session.watchers.refresh(game)
        assert changed.wait(30)
        assert session.watchers.panels() == [("New!",)]
    assert heard() == ["Began 0", *moves(2)]
    assert not session.notices.told


def test_a_call_carries_only_what_is_new():
    timeline, _ = played(circling(3000), variant=Variant("roomy", 8, 8))
    mirror = Mirror()
    first, second = (len(encode(mirror.pack(GameView(timeline)))) for _ in range(2))
    assert second < 1500 < first / 10


def test_a_plugins_copy_of_the_game_stays_right(home):
    body = "f'{[str(game.board_at(n)) for n in range(game.positions)][-2:]} {game.jump_history}'"
    write(home / "plugins/spy.py", observer(body))
    expected = []
    with closing(Session(Paths.find())) as session:
        for seed in "ab":
            game = session.shelf.new(CLASSIC, seed)
            for turn in range(40):
                move(game, choice=turn) if turn % 9 < 8 else game.play(Jump(turn // 2))
                boards = [str(game.timeline.position(n).board) for n in range(game.state.reached)]
                expected.append(f"{boards[-2:]} {game.timeline.tree.jumps}")
    said = list(session.watchers.said)
    assert said[1:41] + said[42:] == expected


def test_the_time_leaves_out_breaks_and_a_clock_that_went_back(cli, home):
    events = [json.loads(line) for line in played("asdwas")[1].splitlines()]
    times = 1e9, 1e9 + 5, 1e9 + 65, 1e9 + 40_000, 1e9 + 40_010, 1e9, 1e9 + 2
    timed = [event | {"time": time} for event, time in zip(events, times, strict=True)]
    for separators in ((",", ":"), None):  # As we write them, and as other programs may.
        store(home, lines(json.dumps(event, separators=separators) for event in timed).encode())
        assert "Moves 6, 1:17" in cli("--plain", input="panels\n").stdout
