"""Reviewing a game: a quick look at every move, a long one at the suspects, and trials of those."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, tee

from tui2048.core.timeline import Timeline
from tui2048.core.variant import Variant
from tui2048.engines.grader import Grader, Seen, accuracy
from tui2048.engines.grades import FAULTS, Grade, GradedMove, Review, worst_first
from tui2048.engines.looks import Look, Question, look_at_some
from tui2048.engines.luck import bad_luck
from tui2048.engines.review_cache import ReviewCache
from tui2048.engines.trials import Outcome, Trial, try_out
from tui2048.engines.worker import Worker
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.storage.paths import Paths

__all__ = ["Grade", "GradedMove", "Progress", "Review", "Reviewer"]

Progress = Callable[[int, int], None]

FIRST_LOOK_MS, SECOND_LOOK_MS = 0.7, 15
"""The budgets for a 4x4 board. They grow with the board's sides."""

ROUNDS = ((40, 24), (16, 88), (8, 248))
"""How many suspects go into each round, and how many trials each has had by its end."""

MOVES_PER_FIELD, MAX_FIELDS = 2000, 5
"""A longer game has that many suspects again for each so many moves, up to a limit."""

ROOMY = 12
"""With more free cells than this after both moves, trials would show no losses."""

MAX_NAMED, MIN_NAMED = 10, 3
"""Where fewer mistakes are confirmed, the worst inaccuracies make up the number."""

_BATCH = 200

_WORK_PER_SUSPECT = 40
"""For the progress: a suspect takes about as long in each stage as so many first looks."""


class Reviewer:
    def __init__(self, catalog: Catalog, engine: HintEngine, variant: Variant) -> None:
        self._worker = Worker(catalog, engine)
        self._name, self._source = engine.name, catalog.owner("engine", engine.name).source
        self._variant = variant

    def run(self, timeline: Timeline, progress: Progress = lambda done, total: None) -> Review:
        """Grade the line of play, or raise `Problem`. `progress` counts up to its moves."""
        line = timeline.line()[1:]
        fields = min(1 + len(line) // MOVES_PER_FIELD, MAX_FIELDS)
        rounds = [(min(most * fields, len(line)), trials) for most, trials in ROUNDS]
        checks = rounds[0][0] + sum(most for most, _ in rounds)
        done, total = 0, len(line) + _WORK_PER_SUSPECT * checks

        def advance(work: int) -> None:
            nonlocal done
            done += work
            progress(len(line) * done // total, len(line))

        try:
            # Moves are replayed as the engine gets to them, so a long game shows progress at once.
            moves, ahead = tee(
                (position, played, timeline.tree.chooser(number) == "player")
                for (position, played), number in zip(timeline.moves(), line, strict=True)
            )
            questions = ((position.board, played, own) for position, played, own in ahead)
            looks = self._looks(questions, FIRST_LOOK_MS, advance)
            seen = [Seen(*move, look) for move, look in zip(moves, looks, strict=True)]
            grader = Grader(seen)
            suspects = grader.suspects(seen, rounds[0][0])
            outcomes = self._confirm(
                seen, suspects, rounds, lambda count: advance(_WORK_PER_SUSPECT * count)
            )
        finally:
            self._worker.rest()
        graded = [grader.grade(at, move, outcomes.get(at)) for at, move in enumerate(seen)]
        lost = _is_lost(timeline)
        luck = bad_luck(graded, self._variant) if lost else None
        progress(len(line), len(line))
        worst = _named([graded[at] for at in suspects] + [move for move in graded if move.worth])
        return Review(self._name, graded, accuracy(seen, graded), worst, lost, luck)

    def recall_or_run(
        self, paths: Paths, game_id: str, timeline: Timeline, progress: Progress
    ) -> Review:
        """The kept review of a stored game, or else a new one, which is then kept."""
        cache = ReviewCache(paths, game_id, timeline, self._name, self._source)
        if (review := cache.read()) is None:
            cache.write(review := self.run(timeline, progress))
        return review

    def close(self) -> None:
        """Cancel, from any thread. A pending `run` raises `Cancelled`."""
        self._worker.close()

    def _looks(
        self, moves: Iterator[Question], ms: float, advance: Callable[[int], None]
    ) -> Iterator[Look]:
        ms *= max(1, (self._variant.rows + self._variant.cols) / 8)
        batch: list[Question] = []
        found: list[Look] = []
        while batch := [*batch[len(found) :], *islice(moves, _BATCH - len(batch) + len(found))]:
            advance(len(found))
            found = self._worker.run(self._variant, ms, batch[0][0], look_at_some, batch)
            yield from found

    def _confirm(
        self,
        seen: list[Seen],
        suspects: list[int],
        rounds: Iterable[tuple[int, int]],
        advance: Callable[[int], None],
    ) -> dict[int, Outcome]:
        """Renew the suspects' looks in `seen`, and try out those that the engine still doubts."""
        moves = ((seen[at].position.board, seen[at].played, True) for at in suspects)
        trials = {}
        for at, look in zip(suspects, self._looks(moves, SECOND_LOOK_MS, advance), strict=True):
            move = seen[at] = seen[at]._replace(look=look)
            board, ways = move.position.board, {move.played, look.best}
            if (
                len(ways) > 1
                and min(len(board.slide(way).board.empty_cells) for way in ways) <= ROOMY
            ):
                trials[at] = Trial(board, move.played, look.best)
        field, outcomes = list(trials), {}
        for most, wanted in rounds:
            for at in field[:most]:
                trial = trials[at]._replace(wanted=wanted)
                while len(trial.lasted) < wanted:
                    trial = self._worker.run(self._variant, 0, trial.board, try_out, trial)
                trials[at], outcomes[at] = trial, trial.outcome
                advance(1)
            field = [at for at in field[:most] if outcomes[at].gap > 0]
            field.sort(key=lambda at: -outcomes[at].gap)
        return outcomes


def _named(suspects: Iterable[GradedMove]) -> list[GradedMove]:
    faults = worst_first(move for move in suspects if move.grade in FAULTS)
    return [move for at, move in enumerate(faults[:MAX_NAMED]) if move.confirmed or at < MIN_NAMED]


def _is_lost(timeline: Timeline) -> bool:
    position = timeline.state.position
    ends_at_goal = timeline.state.started.variant.ends_at_goal
    return position.board.stuck and not (position.won and ends_at_goal)
