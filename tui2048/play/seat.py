"""The game that the player is at, and the one way to play a command in it."""

from typing import NamedTuple

from tui2048.core.board import Direction, Motion
from tui2048.core.events import Command, Hint, Move, Moved
from tui2048.core.rules import Refused, State
from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.play.aids import warning
from tui2048.play.game import Game, PlayedElsewhere, StoredGame
from tui2048.play.preferences import Preferences
from tui2048.play.shelf import Shelf
from tui2048.play.watchers import Watchers
from tui2048.play.words import describe_motion
from tui2048.plugin.catalog import Catalog

_EVENT_BYTES = 100


class Report(NamedTuple):
    """What came of an action."""

    said: str = ""
    """A line that the player must be shown."""
    narration: str = ""
    """What happened, in words, for a player who has no screen to see it on."""
    changed: bool = False
    """Whether there is a new state of the game to show."""
    motion: Motion | None = None
    refusal: str = ""
    """Why the rules did not allow it."""


class Seat:
    def __init__(
        self,
        game: Game,
        shelf: Shelf,
        catalog: Catalog,
        preferences: Preferences,
        watchers: Watchers,
    ) -> None:
        self.game, self.watchers = game, watchers
        self.shelf, self.catalog, self.preferences = shelf, catalog, preferences
        self._warned: tuple[object, Direction] | None = None

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def variant(self) -> Variant:
        return self.state.started.variant

    @property
    def best(self) -> int:
        return self.shelf.best(self.game)

    @property
    def here(self) -> object:
        """Equal for as long as the same position of the same game is shown."""
        return self.game, self.state.number

    @property
    def warned(self) -> bool:
        """Whether a move has been held back in this position."""
        return self._warned is not None and self._warned[0] == self.here

    def steer(self, direction: Direction) -> Report:
        """Play the player's move, unless it calls for a warning that has not just been given."""
        asked, settings = (self.here, direction), self.preferences.settings
        said = "" if asked == self._warned else warning(settings, self.state, direction)
        if not said:
            return self.play(Move(direction))
        if (report := self.play(Hint())).said:
            return report
        self._warned = asked
        return Report(said)

    def play(self, command: Command) -> Report:
        before = self.state.position.board
        if not isinstance(command, Hint):
            self._warned = None
        if full := self._lack_of_room(command):
            return Report(full)
        try:
            event = self.game.play(command)
        except PlayedElsewhere as notice:
            return Report(said=str(notice), changed=True)
        except Refused as refused:
            return Report(refusal=str(refused))
        if not isinstance(event, Moved):
            return Report(changed=True)
        motion = Motion(before.slide(event.direction), event.tile)
        return Report(narration=describe_motion(motion), changed=True, motion=motion)

    def _lack_of_room(self, command: Command) -> str:
        """There is always room for the hint that makes a game assisted."""
        marks = isinstance(command, Hint) and not self.state.assisted
        if isinstance(self.game, StoredGame) and not marks:
            try:
                self.shelf.venue.make_room(_EVENT_BYTES)
            except Problem as problem:
                return str(problem)
        return ""

    def take(self, game: Game, narration: str = "") -> Report:
        """Leave this game for another."""
        self.game = game
        return Report(narration=narration, changed=True)

    def start_again(self) -> Report:
        """Start a game by today's rules of this name, or by these if no plugin has the name."""
        variant = self.catalog.variants.get(self.variant.name.lower(), self.variant)
        return self.take(self.shelf.new(variant), "New game.")

    def switch_variant(self, name: str) -> None:
        self.preferences.remember(variant=name)
        if self.variant != self.catalog.variants[name] or self.state.over:
            self.take(self.shelf.unfinished(self.catalog.variants[name]))

    def delete(self, id: str) -> None:
        """Delete a stored game. If it is this one, start another."""
        self.shelf.delete(id)
        if isinstance(self.game, StoredGame) and self.game.id == id:
            self.start_again()
