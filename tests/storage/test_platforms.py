import fcntl
import os
import stat
import sys

import pytest

from tests.storage.mishaps import move, sit
from tests.support import played, store
from tui2048.storage.files import replace_file
from tui2048.storage.paths import Paths
from tui2048.storage.settings import save_settings

APPLE = "Library/Application Support/tui2048"


@pytest.fixture
def mac(home, monkeypatch):
    import platformdirs  # noqa: F401 (it chooses its platform as it is imported)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delenv("TUI2048_HOME")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "xdg"))


def test_changing_a_setting_keeps_the_files_mode(home):
    path = home / "settings.toml"
    path.touch(0o600)
    save_settings(path, theme="dark")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("folder", [APPLE, "xdg/tui2048", ".local/share/tui2048"])
def test_on_macos_games_are_found_wherever_they_were_put(mac, home, folder):
    assert Paths.find().data == home / APPLE
    (home / folder / "games").mkdir(parents=True)
    assert Paths.find().data == home / folder


def test_on_macos_games_in_two_folders_are_gathered(mac, home):
    logs = {APPLE: played("as")[1], "xdg/tui2048": played("dw")[1]}
    for folder, log in logs.items():
        (home / folder).mkdir(parents=True)
        store(home / folder, log)
    assert {path.read_bytes() for path in Paths.find().games.iterdir()} == set(logs.values())


def test_on_macos_a_sync_reaches_the_disk_itself(mac, home, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    replace_file(home / "file", b"", durable=True)
    assert asked == [51]


def test_saving_needs_nothing_that_windows_lacks(monkeypatch):
    seat = sit()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setitem(sys.modules, "fcntl", None)
        for name in ("getuid", "fchmod", "pread"):
            windows.delattr(os, name)
        move(seat.game, 3)
        seat.shelf.close()
    assert sit().state == seat.state
