"""One open game: a command goes through the rules, into the log, and only then into the state."""

import errno
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tui2048.core.events import Command, Hinted, Move, Played
from tui2048.core.rules import State
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.play.notices import Notices
from tui2048.plugin.view import Event, GameView
from tui2048.storage.files import Stamp, look_at, reason, sync
from tui2048.storage.ids import carries_on, game_id, tiles_id
from tui2048.storage.library import Library
from tui2048.storage.log import Diverged, GameLog, Outdated
from tui2048.storage.seen import Sighting
from tui2048.storage.summary import Summary

_WRITE_FAILED = (errno.EIO, errno.ENOSPC, errno.EDQUOT)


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
    def id(self) -> str:
        return game_id(self.state.started)

    @property
    def under_way(self) -> bool:
        """Whether leaving this game would abandon anything."""
        return self.state.reached > 1 and not self.state.halted

    def view(self, time: float) -> GameView:
        """The game as plugins see it, with its clock read at `time`."""
        return GameView(self.timeline, self.id, time)

    def play(self, command: Command) -> Played:
        """Carry out `command`, or raise `Refused` or `PlayedElsewhere`."""
        event = self.timeline.decide(command, now())
        self.timeline.apply(event)
        return event


class StoredGame(Game):
    """Trouble with the file never stops play. The player is told, and saving is tried again."""

    def __init__(
        self, library: Library, log: GameLog, notices: Notices, listener: "Listener"
    ) -> None:
        super().__init__(log.timeline)
        self._library, self._notices, self._listener = library, notices, listener
        self._tiles = tiles_id(self.state.started)
        self._lock = threading.RLock()  # The syncer saves from its own thread.
        self._deleted = self._warned = False
        self._watched: Stamp | None = None
        """The file's stamp at the last call of `watch`."""
        self._changing = False
        self.trouble: str | None = None
        """Why the last try to save failed."""
        self._open(log)

    @property
    def id(self) -> str:
        """It changes if the file is taken over by another line of play."""
        return self.log.id

    @property
    def has_unsaved_play(self) -> bool:
        return bool(self.trouble) and self.state.reached > 1 and not self._deleted

    def play(self, command: Command) -> Played:
        with self._lock:
            self._deleted = False
            try:
                self._check_current()
                event = self.timeline.decide(command, now())
                if isinstance(command, Move) and self._foreseen():
                    self._append(Hinted(event.time))
                self._append(event)
            except Outdated:
                if self.log.damage:
                    self._open(self.log)
                said = "Played on in another terminal. This is the board now."
                raise PlayedElsewhere(said) from None
            if self._worth_noting():
                self._note_tiles()
        self._library.syncer.soon(self._sync)
        self._library.make_last(self.log, at_once=False)
        return event

    def sit_down(self) -> None:
        """Make this the game that is being played."""
        with self._lock, suppress(Outdated):
            # A game that has moves keeps its standing until it gets another.
            if not self.state.over and self._foreseen() and self.state.reached == 1:
                self._append(Hinted(now()))
        self._library.make_last(self.log)

    def summary(self) -> Summary:
        with self._lock:
            return Summary.of(self.log)

    def settle(self) -> None:
        """Save what the file lacks, and bring the caches up to date."""
        with self._lock:
            self._save()
            self.log.save_snapshot()
            self._note_tiles()

    def watch(self) -> None:
        """Save again if another program has changed the file and, since the last call, stopped."""
        before, self._watched = self._watched, look_at(self.log.path)
        was_changing, self._changing = self._changing, self._watched != before
        if was_changing and not self._changing and self._watched != self.log.stamp:
            self._sync()

    @contextmanager
    def deleting(self) -> Iterator[None]:
        """If the block succeeds, the game is not saved again unless it is played on."""
        with self._lock:
            yield
            self._deleted = True
            self._library.drop_spare(self.log)

    def _open(self, log: GameLog) -> None:
        while log.damage:
            damaged, log = log, self._library.recover(log)
            self._notices.add(
                f"{damaged.path} is damaged ({damaged.damage}). "
                "The file is kept, and the moves before that line are recovered."
            )
        if log.torn:
            self._notices.add(
                "The saved game's last line was cut off. Play goes on from before it."
            )
        self.log, self.timeline = log, log.timeline
        self._note_tiles()
        self._save()
        self._library.syncer.soon(self._sync)

    def _check_current(self) -> None:
        with suppress(Diverged):  # Appending deals with that.
            self.log.check_current()

    def _foreseen(self) -> bool:
        """Whether the next tile of this unassisted game has been shown before. If so, say so."""
        state = self.state
        if state.assisted or state.started.imported:
            return False
        if any(
            seen.shown > state.position.moves and not self._lost_to_damage(id, seen)
            for id, seen in self._library.seen.games(self._tiles).items()
        ):
            self._check_current()  # They may be this game's, played just now in another terminal.
            said = "Earlier play has shown you these tiles, so playing them counts as assisted."
            self._notices.add(said, again=not self._warned)
            self._warned = True
            return True
        return False

    def _lost_to_damage(self, id: str, seen: Sighting) -> bool:
        """Whether these are our own unassisted moves, from a damaged log or a line cut off."""
        if id == self.id:
            one_ahead = not seen.assisted and seen.shown == self.state.position.moves + 1
            return one_ahead and self.log.path.exists()  # Deleting it must not be a free undo.
        return not seen.assisted and carries_on(self.id, id)

    def _worth_noting(self) -> bool:
        """Each further move matters only to other games with these tiles, and most have none."""
        games = self._library.seen.games(self._tiles)
        own = games.get(self.id)
        return len(games) > 1 or not (own and own.shown and own.assisted == self.state.assisted)

    def _note_tiles(self) -> None:
        self._library.seen.note([Summary.of(self.log)])

    def _append(self, event: Played) -> None:
        try:
            self.log.append(event)
        except Diverged:
            self._save()
        except OSError as error:
            self._report(error)
        else:
            self._report(None)
        self._listener(self, event)

    def _save(self) -> None:
        if self._deleted:
            return
        id = self.id
        try:
            self._library.save(self.log)
        except OSError as error:
            self._report(error)
            self._library.syncer.soon(self._sync)
        else:
            self._report(None)
        if self.id != id:
            self._note_tiles()
            self._notices.add(
                f"Game {id} was changed by another terminal or program. "
                f"That version is kept, and yours is now game {self.id}."
            )

    def _sync(self) -> bool:
        with self._lock:
            self._save()
            if self.has_unsaved_play:
                self._library.put_aside(self.log, durable=False)  # Keys wait for this lock.
        try:
            with self.log.path.open("r+b") as file:
                sync(file.fileno())
        except OSError as error:
            if error.errno in _WRITE_FAILED:  # A network disk may say so only now.
                self._notices.add(f"{self.log.path} may not be safely stored: {reason(error)}.")
        return self._library.seen.save() and (self._deleted or self.log.saved)

    def _report(self, error: OSError | None) -> None:
        """Say when saving begins to fail, and when it works again."""
        before, self.trouble = self.trouble, reason(error) if error else None
        if self.trouble and not before:
            folder = self.log.path.parent
            said = f"Cannot save to {folder}: {self.trouble}. Your moves are saved once it works."
            self._notices.add(said, again=True)
        elif before and not self.trouble:
            self._notices.add("Saving works again, and no move was lost.", again=True)
            self._listener(self, None)


Listener = Callable[[StoredGame, Event | None], None]
"""Hears of each event of a game, and with None that those not saved at the time now are."""
