"""The game as lines of text, for screen readers, dumb terminals and pipes."""

import sys
from collections.abc import Iterator
from itertools import chain

from tui2048.core.board import DIRECTIONS, Board
from tui2048.core.events import Command, Hint, KeepPlaying, Move, Moved, Played
from tui2048.core.rules import Refused
from tui2048.core.text import Problem, clean, quote
from tui2048.daily import daily_date, daily_result
from tui2048.game import PlayedElsewhere
from tui2048.session import Session
from tui2048.words import RULES, SCORING, TIPS, board_lines, describe_variant, score_line

_LONGEST_LINE = 1000
_OFFERED = (*DIRECTIONS, "hint", "autoplay", "continue", "new", "help", "quit")


class PlainGame:
    """Reads one action a line, by its name or its key, and says what came of it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._words = _read_words()

    def run(self) -> None:
        variant = self._session.state.started.variant
        date = daily_date(self._session.state)
        name = f"the daily game of {date}" if date else variant.name
        print(f"2048: {name}, {describe_variant(variant)}. Type a move, or help.")
        self._show()
        keymap = self._session.keymap
        while word := next(self._words, ""):
            action = word if word in keymap.controls else keymap.actions.get(word)
            if action == "quit":
                return
            try:
                self._perform(action, word)
            except PlayedElsewhere as notice:
                print(notice)
                self._show()
            except Refused as refused:
                print(self._standing() or f"{str(refused).capitalize()}.")
            except Problem as problem:
                print(clean(problem))
            self._flush()

    def _perform(self, action: str | None, word: str) -> None:
        session = self._session
        if action in DIRECTIONS:
            self._play(Move(DIRECTIONS[action]))
        elif action in session.catalog.actions:
            before = session.state.position.board
            outcome = session.act(action)
            if isinstance(outcome, str):
                print(outcome)
            elif outcome is not None:
                print(f"{session.keymap.controls[action].label}.")
                self._report(before, outcome)
        elif action == "continue":
            self._play(KeepPlaying())
        elif action == "hint":
            self._hint()
        elif action == "autoplay":
            self._autoplay()
        elif action == "new":
            self._new_game()
        elif action == "help":
            self._help()
        elif action is None:
            print(f"Unknown move {quote(word)}. Type up, left, down or right, or help.")
        else:
            print(f"Plain mode has no {action}; see tui2048 --help for its option or command.")

    def _play(self, command: Command) -> None:
        before = self._session.state.position.board
        self._report(before, self._session.game.play(command))

    def _report(self, before: Board, event: Played) -> None:
        if isinstance(event, Moved):
            slide, tile = before.slide(event.direction), event.tile
            merges = ", ".join(f"{made // 2} and {made // 2} into {made}" for made in slide.merges)
            merged = f"Merged {merges}" if merges else "Nothing merged"
            print(
                f"{event.direction.capitalize()}. {merged}. "
                f"New {tile.value} in row {tile.row + 1}, column {tile.col + 1}."
            )
        self._show()

    def _show(self) -> None:
        state = self._session.state
        print("\n".join(board_lines(state.position.board)))
        print(score_line(state.position.score, self._session.best, assisted=state.assisted))
        if standing := self._standing():
            print("\n".join(filter(None, (standing, daily_result(state)))))
        self._flush()

    def _standing(self) -> str | None:
        state = self._session.state
        if state.offers_keep_playing:
            return "You win! Type continue to keep playing, or new for a new game."
        if state.over:
            won = "You win! " if state.position.won and not state.continued else ""
            return f"{won}Game over. Type new for a new game."
        return None

    def _hint(self) -> None:
        if standing := self._standing():
            print(standing)
            return
        advice = self._session.advice_now()
        self._session.game.play(Hint())
        values = ", ".join(
            f"{direction} {value:,.1f}" for direction, value in advice.values.items()
        )
        print(f"Hint: {advice.best}. {advice.reason}".rstrip(), f"Values: {values}.", sep="\n")

    def _autoplay(self) -> None:
        print(self._standing() or "Autoplay runs until the game is won or over. Ctrl-C quits.")
        while not self._standing():
            self._play(Move(self._session.advice_now().best, by="engine"))

    def _new_game(self) -> None:
        if self._session.game.under_way:
            print("Start a new game? This one is kept. Type yes or no.", flush=True)
            if (answer := next(self._words, "no")) not in ("y", "yes"):
                print("Playing on.")
                if answer not in ("n", "no"):  # It was the next move.
                    self._words = chain([answer], self._words)
                return
        self._session.new_game_like(self._session.state.started.variant)
        print("New game.")
        self._show()

    def _help(self) -> None:
        controls = self._session.keymap.controls
        for name in (*_OFFERED, *self._session.catalog.actions):
            keys = [key for key in controls[name].keys if len(key) == 1]
            print(f"{' or '.join([name, *keys])}: {controls[name].help}.")
        print(*RULES, *SCORING, *TIPS, sep="\n")

    def _flush(self) -> None:
        for notice in self._session.take_notices():
            print(f"tui2048: {notice}", file=sys.stderr)
        print(end="", flush=True)


def _read_words() -> Iterator[str]:
    """The lines of input that are not blank. A terminal that has gone counts as their end."""
    starts_line = True
    while True:
        try:
            line = sys.stdin.readline(_LONGEST_LINE)
        except OSError:
            return
        if not line:
            return
        if starts_line and (word := line.removeprefix("\ufeff").strip().lower()):
            yield word
        starts_line = line.endswith("\n")
