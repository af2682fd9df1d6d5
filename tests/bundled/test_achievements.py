import shutil
from importlib import import_module
from pathlib import Path

import pytest

from tests.plugin.samples import unpacked
from tests.support import SEED, circling, lines
from tui2048 import Variant, testing

EXTRA = Path(__file__).parents[2] / "plugins/extras/tui2048-achievements"
EMPTY = "/0 0 0 0"


@pytest.fixture
def earn(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXTRA)
    [observer] = import_module("tui2048_achievements").tui2048_observers(testing.context(tmp_path))

    def left(position, variant=None, **options):
        game = testing.Game(position, variant, **options)
        event = game.play("left")
        return observer.on_event(game.view, event) or ""

    return left


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("Four at Once", "2 2 4 4/8 8 2 2" + EMPTY * 2),
        ("Cornered", "256 256 0 0" + EMPTY * 3),
        ("Staircase", "256 128 64 32/0 0 0 2" + EMPTY * 2),
        ("Close Call", "2 2 4 4/8 8 2 256/2 4 8 16/4 8 16 32"),
        ("Spring Clean", "512 2 2 0" + EMPTY * 3),
        ("Twins", "64 64 64 64" + EMPTY * 3),
        ("So Close", "16 16 8 16/8 64 512 1024/2 4 8 16/4 8 16 32"),
        ("Rainbow", "2 4 8 16/32 64 128 256/0 512 0 1024" + EMPTY),
        ("The Name of the Game", "1024 1024 0 0" + EMPTY * 3),
    ],
)
def test_each_is_earned_once_and_only_by_ones_own_play(earn, name, position):
    assert earn(position, assisted=True) == earn(position, imported=True) == ""
    assert earn("2 2 0 0" + EMPTY * 3) == ""
    assert name in earn(position)
    assert earn(position) == ""


def test_another_board_earns_only_its_own(earn):
    said = earn("128 128 0/64 64 0/0 0 0", Variant("3x3", 3, 3, goal=256))
    assert said.startswith("Achievement: Tight Squeeze.")


def test_they_are_kept_across_runs(cli, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = home / "plugins/achievements"
    shutil.copytree(EXTRA, folder)
    unpacked(folder, "awards", "from tui2048_achievements import *", plugin="achievements")
    assert "Warming Up" in cli("--plain", "--seed", SEED, input=lines(circling(200))).stdout
    printed = cli("--plain", "--new", input="achievements\npanels\n").stdout
    assert "of 20: Warming Up" in printed and "/20" in printed
