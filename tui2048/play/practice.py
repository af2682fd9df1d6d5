"""A sitting of puzzles: which comes next, and how the player has done. No game is touched."""

from functools import cached_property

from tui2048.core.board import Direction
from tui2048.core.text import Problem
from tui2048.engines.puzzles import LEVELS, OWN, Puzzle, Verdict, bundled
from tui2048.play.mistakes import Mistakes
from tui2048.play.session import Session
from tui2048.storage.answers import Answer, add_answer, read_answers

ALL = "all"
SELECTIONS = (ALL, *LEVELS, OWN)
QUESTION = "Find the best move."
NONE_OF_YOURS = (
    "No puzzles from your games yet. Review a finished game, and its clear mistakes come here."
)

_RETURNS_AFTER = 3
"""A missed puzzle comes back after so many others."""
_VETTED_AT_ONCE = 3


class Practice:
    def __init__(self, session: Session, selection: str = ALL) -> None:
        self._session, self.selection = session, selection
        self._bundled = bundled()
        self._solved: dict[str, bool] = {}
        """Each puzzle's latest answer, the oldest first."""
        self._unsaved: list[Answer] = []
        self._shown: list[str] = []
        self._skipped: set[str] = set()
        """Those that were shown in this sitting and not then answered."""

    def next(self) -> Puzzle | None:
        """This can take a second, and may be called from any thread."""
        self._read_answers()
        if self.selection in (ALL, OWN) and not any(map(self._is_new, self._mistakes.puzzles)):
            self._mistakes.find_another(None if self.selection == OWN else _VETTED_AT_ONCE)
        shown = {key: number for number, key in enumerate(self._shown)}
        answered = {key: number for number, key in enumerate(self._solved)}

        def turn(puzzle: Puzzle) -> tuple[bool, bool, int, int]:
            """Missed ones that are due, then new ones, then whichever has waited longest."""
            waited = shown.get(puzzle.key, -1), answered.get(puzzle.key, -1)
            return not self._is_due(puzzle), not self._is_new(puzzle), *waited

        if puzzle := min(self._selected(), key=turn, default=None):
            self._shown.append(puzzle.key)
            self._skipped.add(puzzle.key)
        return puzzle

    def change_level(self) -> None:
        """A puzzle that is left this way was not skipped, and keeps its turn."""
        self.selection = SELECTIONS[(SELECTIONS.index(self.selection) + 1) % len(SELECTIONS)]
        if self._shown and self._shown[-1] in self._skipped:
            self._skipped.remove(self._shown.pop())

    def answer(self, puzzle: Puzzle, played: Direction) -> Verdict:
        """`played` must be legal."""
        verdict = puzzle.judge(played)
        self._skipped.discard(puzzle.key)
        self._solved[puzzle.key] = verdict.solved
        self._unsaved.append((puzzle.key, verdict.solved))
        try:
            while self._unsaved:
                add_answer(self._session.paths.answers, self._unsaved[0])
                del self._unsaved[0]
        except Problem as problem:
            self._session.notices.add(f"Your answers are not being saved. {problem}")
        return verdict

    def describe(self, puzzle: Puzzle) -> str:
        """What may be said of it before the answer."""
        source = f"From {puzzle.origin}." if puzzle.origin else f"This one is {puzzle.level}."
        return source + " Try again." * (self._solved.get(puzzle.key) is False)

    @property
    def standing(self) -> str:
        results = [self._solved.get(puzzle.key) for puzzle in self._selected()]
        again = f", {missed:,} to retry" if (missed := results.count(False)) else ""
        return f"{results.count(True):,} of {len(results):,} solved{again}"

    @cached_property
    def _mistakes(self) -> Mistakes:
        return Mistakes(self._session.paths, self._session.shelf.listing)

    def _selected(self) -> list[Puzzle]:
        own = self._mistakes.puzzles if self.selection in (ALL, OWN) else []
        return own + [each for each in self._bundled if self.selection in (ALL, each.level)]

    def _is_new(self, puzzle: Puzzle) -> bool:
        return puzzle.key not in self._solved and puzzle.key not in self._skipped

    def _is_due(self, puzzle: Puzzle) -> bool:
        key = puzzle.key
        waiting = key in self._skipped or key in self._shown[-_RETURNS_AFTER:]
        return self._solved.get(key) is False and not waiting

    def _read_answers(self) -> None:
        """Each time, as another terminal may have added some."""
        try:
            saved = read_answers(self._session.paths.answers)
        except Problem as problem:
            self._session.notices.add(f"Your earlier answers cannot be read. {problem}")
            return
        self._solved = {}
        for key, solved in (*saved, *self._unsaved):
            self._solved.pop(key, None)
            self._solved[key] = solved
