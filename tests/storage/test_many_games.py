"""More games than a glance lists."""

import shutil

import pytest

from tests.storage.mishaps import damaged, move, overwrite, sit
from tests.support import circling, played, store
from tui2048 import Variant
from tui2048.core.variant import CLASSIC
from tui2048.storage import entries, library

PAGE = 4
WIDE = Variant("wide", 4, 6)
BEST, BEST_LOG = played(circling(80), "best", time=1000.0)
SECOND = played(circling(40), "second", time=1001.0)[0]


@pytest.fixture(autouse=True)
def many(home, monkeypatch):
    for module in ("listing", "index"):
        monkeypatch.setattr(f"tui2048.storage.{module}.PAGE", PAGE)
    store(home, BEST_LOG, "best")
    store(home, played(circling(40), "second", time=1001.0)[1], "second")
    store(home, played("as", "wide", WIDE, time=1002.0)[1], "wide")
    for number in range(40):
        store(home, played("asd", f"s{number}", time=2000.0 + number)[1], f"{number}")
    shelf = sit().shelf
    assert len(shelf.listing().games) == 43
    shelf.close()


def test_play_looks_at_a_page_of_games_and_still_knows_the_best(monkeypatch):
    looked_at, survey = set(), entries.Survey.__init__

    def counting(self, paths, ids, known):
        survey(self, paths, ids, known)
        looked_at.update(self.entries)

    monkeypatch.setattr(entries.Survey, "__init__", counting)
    monkeypatch.delattr(library.Library, "_names_seed")
    for _ in range(2):
        seat = sit(lambda shelf: shelf.resume("0"))
        assert seat.best == BEST.state.position.score
        move(seat.shelf.new(CLASSIC))
        move(seat.shelf.daily())
        assert seat.shelf.new(CLASSIC, "s7").state.assisted
        assert seat.shelf.unfinished(WIDE).id == "wide"
        assert not seat.shelf.outline().complete
        seat.shelf.close()
    assert len(looked_at) < 4 * PAGE


@pytest.mark.parametrize("fate", ["deleted", "removed", "damaged"])
def test_the_best_passes_to_a_game_that_no_glance_lists(home, fate):
    seat, path = sit(), home / "games/best.jsonl"
    if fate == "deleted":
        seat.delete("best")
    elif fate == "removed":
        path.unlink()
    else:
        overwrite(path, damaged(BEST_LOG, 3))
    seat.shelf.outline()
    assert seat.best == sit().best == SECOND.state.position.score


def test_a_seed_is_known_among_games_that_were_never_counted(home):
    for folder in ("cache", "seen"):
        shutil.rmtree(home / folder)
    assert sit(lambda shelf: shelf.new(CLASSIC, "s7")).state.assisted


def test_a_listing_takes_in_what_is_played_and_deleted_meanwhile(home, monkeypatch):
    seat, fold = sit(), entries.Survey.fold

    def interrupted(self, *budget):
        yield from fold(self, *budget)
        if not budget:
            seat.delete("best")
            move(seat.take(seat.shelf.new(WIDE)) and seat.game)

    monkeypatch.setattr(entries.Survey, "fold", interrupted)
    ids = [game.id for game in seat.shelf.listing().games]
    assert (ids[0], len(ids), "best" in ids) == (seat.game.id, 43, False)
    assert sit(lambda shelf: shelf.new(CLASSIC)).best == SECOND.state.position.score
