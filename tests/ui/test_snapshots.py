"""The main screens, cell for cell. `pytest --snapshot-update` accepts a change."""

import time
from string import ascii_letters

import pytest

from tests.support import NEARLY_WON, circling, played, store


@pytest.fixture(autouse=True)
def in_utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def picture(player):
    """Each row's text, and beside it a letter for each cell's background."""
    letters, rows = {}, []
    for y, strip in enumerate(player.strips):
        backgrounds = (player.background(x, y) for x in range(strip.cell_length))
        row = "".join(
            letters.setdefault(each, f".{ascii_letters}"[len(letters)]) for each in backgrounds
        )
        rows.append(f"{strip.text}|{row}")
    return "\n".join([*rows, *(f"{letter} {colour}" for colour, letter in letters.items())])


@pytest.mark.parametrize(
    ("size", "keys"),
    [
        ((80, 24), ""),
        ((40, 20), ""),
        ((80, 12), ""),
        ((50, 45), ""),
        ((80, 24), "m"),
        ((40, 20), "g"),
    ],
    ids=["game", "phone", "phone on its side", "tall phone", "menu", "games"],
)
async def test_a_game_under_way(play, home, snapshot, size, keys):
    store(home, played(circling(120), time=1_700_000_000.0)[1])
    async with play(size=size, resume=True) as player:
        await player.press(*keys)
        await player.settle()
        assert picture(player) == snapshot


async def test_a_win(play, snapshot):
    async with play(NEARLY_WON) as player:
        await player.press("a")
        await player.until(lambda: "+2048" not in player.text)
        assert picture(player) == snapshot
