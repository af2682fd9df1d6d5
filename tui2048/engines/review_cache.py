"""Whole reviews in the cache, so that they reopen at once."""

from tui2048 import __version__
from tui2048.core.board import Direction
from tui2048.core.timeline import Timeline
from tui2048.engines.grades import BadLuck, Grade, GradedMove, Review
from tui2048.engines.kept_reviews import KeptFault, KeptReview, keep
from tui2048.engines.looks import Chance, Worth
from tui2048.engines.trials import Outcome
from tui2048.plugin.limits import code_version
from tui2048.plugin.sources import Source
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.codec import encode
from tui2048.storage.ids import short_hash
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings

_METHOD = 4
"""Raise this when grading changes, so that kept reviews go stale."""


class ReviewCache:
    """The place of one game's review by one engine, as both of them are now."""

    def __init__(
        self, paths: Paths, game_id: str, timeline: Timeline, engine: str, source: Source
    ) -> None:
        self._paths, self._game_id, self._timeline, self._engine = paths, game_id, timeline, engine
        self._file = paths.reviews / game_id / f"{short_hash(engine.encode())}.json"
        steps = [timeline.tree.steps[number] for number in timeline.line()]
        settings = load_settings(paths.shared.settings)[0].plugins
        basis = _METHOD, __version__, code_version(source), settings, steps
        self._basis = short_hash(encode(timeline.state.started) + ascii(basis).encode(), 16)

    def read(self) -> Review | None:
        """The review, unless there is none or it is stale."""
        data = read_cache(self._file)
        if not data or data[0] != self._basis:
            return None
        _, rows, accuracy, worst, lost, luck = data
        moves = [
            GradedMove(
                index,
                position,
                played,
                Direction(best),
                Grade(grade),
                loss,
                chance and Chance(*chance),
                outcome and Outcome(*outcome),
                worth and Worth(*worth),
            )
            for index, (
                (position, played),
                (best, grade, loss, chance, outcome, worth),
            ) in enumerate(zip(self._timeline.moves(), rows, strict=True))
        ]
        named = [moves[index] for index in worst]
        review = Review(self._engine, moves, accuracy, named, lost, luck and BadLuck(*luck))
        self._keep_gist(review)  # Another engine's may have taken its place.
        return review

    def write(self, review: Review) -> None:
        rows = [(m.best, m.grade, m.loss, m.chance, m.outcome, m.worth) for m in review.moves]
        worst = [move.index for move in review.worst]
        data = self._basis, rows, review.accuracy, worst, review.lost, review.bad_luck
        write_cache(self._file, data)
        self._keep_gist(review)

    def _keep_gist(self, review: Review) -> None:
        faults = tuple(KeptFault(m.position, m.played, m.best) for m in review.confirmed)
        variant = self._timeline.state.started.variant
        keep(self._paths, KeptReview(self._game_id, self._engine, variant, review.accuracy, faults))
