"""The game as lines of text, for screen readers, dumb terminals and pipes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TextIO

from tui2048.core.board import Direction
from tui2048.core.events import Hint, Move
from tui2048.core.text import Problem, clean, quote
from tui2048.play.actions import NO_RESULT, Outcome, Question, Request, View
from tui2048.play.aids import hints_stay, waiting_lines
from tui2048.play.daily import daily_date, daily_result
from tui2048.play.game import Game
from tui2048.play.seat import Report
from tui2048.play.session import Session
from tui2048.play.words import RULES, SCORING, TIPS, board_lines, describe_variant, score_line

_LONGEST_LINE = 1000


class PlainGame:
    """Reads one action a line, by its name or its key, and says what came of it."""

    def __init__(self, session: Session, game: Game, notices_to: TextIO | None = None) -> None:
        self._session, self._seat = session, session.seat(game)
        self._notices_to = notices_to or sys.stderr
        self._lines = _typed_lines()
        self._hinted: object = None
        self._told_of_waiting: Game | None = None
        self._engine_failed = False
        session.notices.on_added = self._warn  # Saving goes on while we wait for a line.

    def run(self) -> None:
        variant, date = self._seat.variant, daily_date(self._seat.state)
        name = f"the daily game of {date}" if date else variant.name
        print(f"2048: {name}, {describe_variant(variant)}. Type a move, or help.")
        if greeting := self._session.venue.greeting():
            print(greeting)
        if (lesson := self._session.lesson).is_due(self._seat.state):
            print(lesson.WORDS[0])
            lesson.note_shown()
        self._show()
        self._keep_up()
        self._flush()
        self._play()
        self._session.watchers.close()
        self._flush()

    def _play(self) -> None:
        keymap = self._session.keymap
        while line := next(self._lines, ""):
            word, (first, _, rest) = line.lower(), line.partition(" ")
            control = keymap.words.get(word) or keymap.control_of(word)
            if rest and (row := keymap.words.get(first.lower())) and row.handler is Request.NAME:
                with self._saying_problems():
                    self._session.venue.club.rename(rest)
                    print(f"Your name is now {self._session.venue.club.name}.")
            elif control is None and word == "panels":
                self._print_panels()
            elif control is None:
                print(f"Unknown move {quote(word)}. Type up, left, down or right, or help.")
            elif control.handler is Request.QUIT:
                return
            else:
                with self._saying_problems():
                    self._follow(control.perform(self._seat), control.name)
                self._keep_up()
            self._flush()

    @contextmanager
    def _saying_problems(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            print(self._session.venue.public(clean(problem)))

    def _keep_up(self) -> None:
        """Say what the switches that are on call for, once."""
        seat, settings = self._seat, self._session.preferences.settings
        if (lines := waiting_lines(settings, seat.state)) and self._told_of_waiting != seat.game:
            self._told_of_waiting = seat.game
            print(lines[0])
        if (
            hints_stay(settings, seat.state)
            and self._hinted != seat.here
            and not self._engine_failed
        ):
            self._engine_failed = True  # Until a hint comes.
            with self._saying_problems():
                self._hint()

    def _follow(self, outcome: Outcome, name: str) -> None:
        match outcome:
            case Report():
                self._tell(outcome)
            case Question():
                self._ask(outcome)
            case Request.HINT:
                self._hint()
            case Request.AUTOPLAY:
                self._autoplay()
            case Request.BUILD:
                self._follow(self._session.builds.ask(self._seat.variant), name)
            case Request.COPY_RESULT:
                print(daily_result(self._seat.state) or NO_RESULT)
            case Request.LEADERBOARD:
                from tui2048.play.club import standings_lines  # Late, as only a server has one.

                print(*standings_lines(self._session.venue.club.standings()), sep="\n")
            case Request.NAME:
                print(f"You are {self._session.venue.club.name}. To change that, type name NAME.")
            case Request.HELP:
                self._help()
            case View():
                print(f"Plain mode has no {name}; {self._session.venue.elsewhere}.")

    def _tell(self, report: Report) -> None:
        if report.refusal:
            print(self._standing() or f"{report.refusal.capitalize()}.")
        elif lines := [line for line in (report.narration, report.said) if line]:
            print(*lines, sep="\n")
        if report.changed:
            self._show()

    def _show(self) -> None:
        state = self._seat.state
        print("\n".join(board_lines(state.position.board)))
        print(score_line(state.position.score, self._seat.best, assisted=state.assisted))
        if standing := self._standing():
            print("\n".join(filter(None, (standing, daily_result(state)))))

    def _print_panels(self) -> None:
        watchers = self._session.watchers
        watchers.look_again()
        watchers.refresh(self._seat.game)
        watchers.wait("panel")
        print("\n".join(map(", ".join, watchers.panels())) or "No panel has anything to show.")

    def _standing(self) -> str | None:
        state = self._seat.state
        if state.offers_keep_playing:
            return "You win! Type continue to keep playing, or new for a new game."
        if state.over:
            won = "You win! " if state.position.won and not state.continued else ""
            return f"{won}Game over. Type new for a new game."
        return None

    def _mention_table(self) -> None:
        if need := self._session.builds.to_offer(self._seat.variant):
            self._session.notices.add(f"Type build for {need}, which takes {need.cost}.")

    def _best_move(self) -> Direction:
        board, variant = self._seat.state.position.board, self._seat.variant
        self._mention_table()
        return self._session.hints.adviser(variant).ask(board, variant).best

    def _hint(self) -> None:
        from tui2048.engines.sentences import in_full  # Late, to keep the start quick.

        if standing := self._standing():
            print(standing)
            return
        board, variant = self._seat.state.position.board, self._seat.variant
        self._hinted = self._seat.here
        self._mention_table()
        hint = self._session.hints.adviser(variant).hint(board, variant)
        self._engine_failed = False
        if (report := self._seat.play(Hint())).said:
            self._tell(report)
            return
        print(f"Hint: {hint.move}. {in_full(hint)}")

    def _autoplay(self) -> None:
        print(self._standing() or "Autoplay runs until the game is won or over. Ctrl-C quits.")
        while not self._standing():
            self._tell(report := self._seat.play(Move(self._best_move(), by="engine")))
            if report.motion is None:
                return
            self._flush()

    def _ask(self, question: Question) -> None:
        print(f"{question.text} Type yes or no.", flush=True)
        if (answer := next(self._lines, "no")).lower() in ("y", "yes"):
            self._tell(question.on_yes())
            return
        print("Playing on.")
        if answer.lower() not in ("n", "no"):  # It was the next move.
            self._lines = chain([answer], self._lines)

    def _help(self) -> None:
        for word, control in self._session.keymap.words.items():
            if not isinstance(control.handler, View):
                keys = [key for key in control.keys if len(key) == 1]
                print(f"{' or '.join([word, *keys])}: {control.help}.")
        print("panels: Read what the panels show, such as the moves and the time.")
        print(*RULES, *SCORING, *TIPS, sep="\n")

    def _warn(self) -> None:
        with suppress(OSError):
            for notice in self._session.notices.take():
                print(f"tui2048: {notice}", file=self._notices_to, flush=True)

    def _flush(self) -> None:
        print(end="", flush=True)
        watchers = self._session.watchers
        watchers.wait("observer")
        while watchers.said:
            print(watchers.said.popleft(), flush=True)
        self._warn()


def read_words() -> Iterator[str]:
    """The lines of input that are not blank, in lower case."""
    return map(str.lower, _typed_lines())


def _typed_lines() -> Iterator[str]:
    lines = (line.removeprefix("\ufeff").strip() for line in read_lines(_LONGEST_LINE))
    return filter(None, lines)


def read_lines(longest: int) -> Iterator[str]:
    """The lines of input, each cut to `longest`. A terminal that has gone counts as their end."""
    starts_line, at_terminal = True, sys.stdin.isatty()  # One that has gone no longer says so.
    while True:
        try:
            line = sys.stdin.readline(longest)
        except OSError as error:
            if at_terminal:
                return
            raise OSError(error.errno, error.strerror, "standard input") from None
        if not line:
            return
        if starts_line:
            yield line
        starts_line = line.endswith("\n")
