"""One open game: a command goes through the rules, into the log, and only then into the state."""

import time
from collections.abc import Callable

from tui2048.core.events import Command, Played
from tui2048.core.rules import State, decide
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.storage.files import reason
from tui2048.storage.library import Library
from tui2048.storage.log import GameLog, Outdated


class PlayedElsewhere(Problem):
    """The command was not played, because the player had not seen the current board."""


def now() -> float:
    return round(time.time(), 3)


class Game:
    """A game that is not stored, and so counts toward no record."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @property
    def state(self) -> State:
        return self.timeline.state

    @property
    def under_way(self) -> bool:
        """Whether leaving this game would abandon anything."""
        return self.state.reached > 1 and not self.state.halted

    def play(self, command: Command) -> Played:
        """Carry out `command`, or raise `Refused` or `PlayedElsewhere`."""
        event = decide(self.state, command, now())
        self.timeline.apply(event)
        return event


class StoredGame(Game):
    def __init__(self, library: Library, log: GameLog, notify: Callable[[str], None]) -> None:
        """`notify` is told of trouble with the file, none of which stops play."""
        super().__init__(log.timeline)
        self._library = library
        self._notify = notify
        self._open(log)

    @property
    def id(self) -> str:
        return self.log.id

    def play(self, command: Command) -> Played:
        try:
            self.log.check_current()
            event = decide(self.state, command, now())
            self._saving(lambda: self.log.append(event))
        except Outdated as outdated:
            if not outdated.caught_up:
                self._open(self._library.read(self.log.id))
            raise PlayedElsewhere("Played on in another terminal. This is the board now.") from None
        self._library.syncer.played(self.log.path)
        return event

    def settle(self) -> None:
        """Save what could not be saved before, and bring the caches up to date."""
        try:
            self._saving(self.log.save)
        except Outdated:
            return
        self._library.remember(self.log)

    def _open(self, log: GameLog) -> None:
        while log.damage:
            damaged, log = log, self._library.recover(log)
            self._notify(
                f"{damaged.path} is damaged ({damaged.damage}). "
                "The file is kept, and the moves before that line are recovered."
            )
        if log.torn:
            self._notify("The saved game's last line was cut off. Play goes on from before it.")
        self.log, self.timeline = log, log.timeline
        try:
            self._saving(log.save)
        except Outdated:  # Another terminal has written this game since we last could.
            self._open(self._library.read(log.id))
        self._library.syncer.opened(self.log.path)

    def _saving(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self._notify(f"Cannot save to {self.log.path.parent}: {reason(error)}. Play goes on.")
