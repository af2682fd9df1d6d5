"""The player's confirmed mistakes, as puzzles."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.engines.clear_best import clearly_better
from tui2048.engines.kept_reviews import kept_reviews
from tui2048.engines.puzzles import OWN, Puzzle
from tui2048.play.words import local_time
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.listing import Listing
from tui2048.storage.paths import Paths


class _Mistake(NamedTuple):
    puzzle: Puzzle
    played: Direction

    @property
    def name(self) -> str:
        return f"{self.puzzle.key} {self.puzzle.best}"

    def has_one_answer(self) -> bool:
        """The review confirmed that the played move is worse, but not that the others are."""
        _, board, best, variant, _ = self.puzzle
        rivals = (way for way in board.legal_moves if way not in (best, self.played))
        return all(clearly_better(board, best, rival, variant) for rival in rivals)


class Mistakes:
    """Vetting one takes a moment, so it is done as they are needed, and remembered."""

    def __init__(self, paths: Paths, listing: Callable[[], Listing]) -> None:
        self._cache = paths.cache / "puzzles.json"
        self._clear: dict[str, bool] = read_cache(self._cache) or {}
        self._all = {each.puzzle.key: each for each in _mistakes(paths, listing)}.values()

    @property
    def puzzles(self) -> list[Puzzle]:
        """Those known to have one clearly best move, from the latest game back."""
        return [each.puzzle for each in self._all if self._clear.get(each.name)]

    def find_another(self, tries: int | None) -> None:
        """Vet mistakes until one makes a puzzle, or until so many have not."""
        for mistake in islice((each for each in self._all if each.name not in self._clear), tries):
            clear = self._clear[mistake.name] = mistake.has_one_answer()
            write_cache(self._cache, self._clear)
            if clear:
                return


def _mistakes(paths: Paths, listing: Callable[[], Listing]) -> Iterable[_Mistake]:
    """None comes from a game that can still set an unassisted record, or that has its tiles."""
    reviews = {review.game_id: review for review in kept_reviews(paths) if review.faults}
    games = listing().games if reviews else []
    live = {game.tiles for game in games if not (game.over or game.assisted or game.imported)}
    for game in games:
        if (review := reviews.get(game.id)) and game.tiles not in live:
            whose = "an imported" if game.imported else "your"
            date = local_time(game.started).split()[0]
            for position, played, best in review.faults:
                origin = f"move {position.moves + 1:,} of {whose} game of {date}"
                yield _Mistake(Puzzle(OWN, position.board, best, review.variant, origin), played)
