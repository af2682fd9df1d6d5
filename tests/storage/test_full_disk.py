import errno
import resource
import signal
import subprocess
import threading
from contextlib import suppress

import pytest

from tests.storage.mishaps import full_disk, idle, listed, move, sit
from tests.support import SEED, board_after, circling, lines, played, shown, store
from tests.terminal import COMMAND, PATIENCE, Terminal
from tui2048.cli.closing import play_and_close
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.play.session import Session
from tui2048.storage.paths import Paths

LOG = played(circling(4))[1]


@pytest.fixture
def blocked(home):
    """A file where the folder of games should be, so that only that folder takes nothing."""
    (home / "games").touch()
    return home / "games"


def test_moves_are_saved_while_plain_mode_waits_and_it_says_so(cli, blocked):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "--seed", SEED], text=True, **pipes) as game:
        print(lines(circling(12)), file=game.stdin, flush=True)
        for _ in range(12):
            next(line for line in game.stdout if " in row " in line)
        blocked.unlink()
        assert any("Saving works again" in line for line in game.stderr)
        game.kill()
    assert shown(cli)["board"] == str(board_after(circling(12)))


def test_if_another_terminal_played_first_both_lines_are_kept(cli, home):
    store(home, LOG)
    one, other, saved = sit(), sit(), threading.Event()
    with full_disk():
        move(one.game, 8)
        one.notices.on_added = lambda: "another terminal" in one.notices.told[-1] and saved.set()
    move(other.game, choice=1)
    assert saved.wait(PATIENCE)
    assert sorted(game["moves"] for game in listed(cli)) == [5, 12]


def test_the_daily_is_one_game_however_often_it_is_opened(cli):
    with full_disk():
        seat = sit(lambda shelf: shelf.daily())
        move(seat.game, 3)
        assert seat.shelf.daily().state == seat.state
        assert [game.moves for game in seat.shelf.glance().games] == [3]
    seat.shelf.close()
    assert [(game["moves"], game["assisted"]) for game in listed(cli)] == [(3, False)]


def test_a_deleted_game_is_not_saved_later(cli):
    with full_disk():
        seat = sit()
        move(seat.game, 3)
        seat.delete(seat.game.id)
    seat.shelf.close()
    assert [game["moves"] for game in listed(cli)] == [0]


def test_a_game_that_could_not_be_deleted_is_still_saved(cli, blocked):
    seat = sit()
    move(seat.game, 3)
    with pytest.raises(Problem, match="not a directory"):
        seat.delete(seat.game.id)
    blocked.unlink()
    idle(seat)
    assert [game["moves"] for game in listed(cli)] == [3]


def test_a_kill_while_the_disk_is_still_full_costs_nothing(cli, blocked, elsewhere):
    def waiting():
        with suppress(FileNotFoundError):  # Each takes the place of the one before.
            return [path.read_bytes().count(b"moved") for path in elsewhere.rglob("*.jsonl")]

    with Terminal([COMMAND, "--seed", SEED, "--plain"]) as terminal:
        for moves in (4, 8):
            terminal.send(lines(circling(4)))
            terminal.wait(lambda moves=moves: waiting() == [moves])
    blocked.unlink()
    assert shown(cli)["board"] == str(board_after(circling(8)))


def test_two_unsaved_lines_of_one_game_are_listed_and_deleted_apart(cli, home, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    store(home, LOG)
    seats = [sit(), sit()]
    with monkeypatch.context() as patch:
        patch.setattr("tui2048.storage.log.lock", refuse)
        for choice, seat in enumerate(seats):
            move(seat.game, 3, choice)
            seat.shelf.close()
        seat = sit()
        assert [game.moves for game in seat.shelf.glance().games] == [7, 7]
        seat.delete("game")
    seat.shelf.close()
    assert 7 in [game["moves"] for game in listed(cli)]


def test_ctrl_c_while_closing_does_not_hide_what_is_unsaved(blocked, monkeypatch, capsys):
    session = Session(Paths.find(), plugins=False)
    move(session.shelf.new(CLASSIC), 3)
    monkeypatch.setattr(session.catalog, "close", lambda: signal.raise_signal(signal.SIGINT))
    assert play_and_close(session, lambda: 0) == 1
    assert "3 moves unsaved" in capsys.readouterr().err


def test_what_is_unsaved_at_the_end_waits_elsewhere_for_the_next_start(cli, blocked, elsewhere):
    said = cli("--seed", SEED, input=lines(circling(8)), status=1).stderr
    assert said.count("Cannot save") == 1
    assert "8 moves unsaved" in said
    assert str(next(elsewhere.rglob("*.jsonl"))) in said
    assert "12 moves unsaved" in cli(input=lines(circling(4)), status=1).stderr
    blocked.unlink()
    assert not cli().stderr
    assert [(game["moves"], game["assisted"]) for game in listed(cli)] == [(12, False)]
    assert list(elsewhere.iterdir()) == []


def test_with_no_room_anywhere_the_log_is_printed_and_can_be_kept(cli, home):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700))

    done = cli("--seed", SEED, input=lines(circling(12)), preexec_fn=limit, status=1)
    assert not cli("show").stderr
    assert f"has {12 - shown(cli)['moves']} moves unsaved" in done.stderr
    with open(done.stderr.split()[-1], "w") as kept:  # noqa: PTH123
        kept.write(lines(line for line in done.stderr.splitlines() if line.startswith("{")))
    assert shown(cli)["moves"] == 12
    assert len(listed(cli)) == 1


@pytest.mark.parametrize("options", [[], ["--plain"]])
@pytest.mark.parametrize("end", ["hang-up", "SIGTERM"])
def test_unsaved_moves_outlast_the_terminal(cli, blocked, options, end):
    with Terminal([COMMAND, "--seed", SEED, *options]) as terminal:
        terminal.wait("Cannot save")
        if options:
            terminal.send(lines("asd"))
            terminal.wait("Right.")
        else:
            terminal.send("asd")
            terminal.wait(lambda: terminal.board().endswith(str(board_after("asd"))[-7:]))
        if end == "hang-up":
            terminal.hang_up()
        else:
            terminal.process.send_signal(signal.SIGTERM)
            terminal.wait("unsaved")
        assert terminal.process.wait(PATIENCE) != 0
    blocked.unlink()
    assert shown(cli)["board"] == str(board_after("asd"))
