from tests.support import played, store
from tui2048 import Direction
from tui2048.core.variant import CLASSIC
from tui2048.engines.kept_reviews import KeptFault, KeptReview, keep, kept_reviews
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths

TIMELINE, LOG = played("asdw")
FAULT = KeptFault(TIMELINE.state.position, Direction.UP, Direction.LEFT)
REVIEW = KeptReview("game", "corner", CLASSIC, 71.5, (FAULT,))


def test_the_latest_review_of_each_stored_game_is_read_back(home):
    paths = Paths.find()
    assert not list(kept_reviews(paths))
    store(home, LOG)
    for review in (REVIEW._replace(engine="older"), REVIEW, REVIEW._replace(game_id="gone")):
        keep(paths, review)
    assert list(kept_reviews(paths)) == [REVIEW]


def test_deleting_a_game_deletes_its_reviews(home):
    paths = Paths.find()
    store(home, LOG)
    keep(paths, REVIEW)
    Library(paths).delete("game")
    assert not list(paths.reviews.iterdir())
