"""The player's stored games: opening them, listing them, and the bests among them."""

import os
from dataclasses import replace

from tui2048.core.rules import Position, State, start
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC, Variant
from tui2048.play.daily import daily_seed
from tui2048.play.game import Game, StoredGame, now
from tui2048.play.notices import Notices
from tui2048.play.records import best_score
from tui2048.storage.library import QUICK, Library, Listing
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.summary import Summary


class Shelf:
    def __init__(self, paths: Paths, notices: Notices) -> None:
        self._library = Library(paths)
        self._notices = notices
        self._latest: StoredGame | None = None
        self._unsaved: dict[str, StoredGame] = {}
        """Games that were left while they could not be saved."""
        self._bests: dict[tuple[str, bool], int] = {}

    # Opening games

    def last(self, otherwise: Variant) -> StoredGame:
        """The game played last, or else a new one of this variant."""
        if id := self._library.last_id():
            try:
                return self.resume(id)
            except Problem as problem:
                self._notices.add(f"Cannot resume the last game, so this is a new one. {problem}")
        return self.new(otherwise)

    def resume(self, id: str) -> StoredGame:
        self._settle()
        return self._open(self._unsaved[id].log if id in self._unsaved else self._library.read(id))

    def new(
        self, variant: Variant, seed: str | None = None, at: Position | None = None
    ) -> StoredGame:
        started = start(variant, os.urandom(8).hex() if seed is None else seed, now(), at)
        return self._open(self._library.create(started))

    def branch(self, state: State, position: Position) -> StoredGame:
        """Start an assisted game at a position of another, with the same tiles to come."""
        original = state.started
        started = start(original.variant, original.seed, now(), position)
        return self._open(self._library.create(replace(started, imported=original.imported)))

    def unfinished(self, variant: Variant) -> StoredGame:
        """The variant's latest game if that is unfinished, and else a new one."""
        self._settle()
        own = (g for g in self.listing().games if g.variant == variant.name and not g.imported)
        latest = next(own, None)
        return self.new(variant) if latest is None or latest.over else self.resume(latest.id)

    def daily(self) -> StoredGame:
        seed = daily_seed()
        self._settle()
        for game in self.listing().games:
            if (game.seed, game.variant) == (seed, CLASSIC.name) and not (
                game.custom or game.imported
            ):
                return self.resume(game.id)
        return self.new(CLASSIC, seed)

    def timeline(self, id: str) -> Timeline:
        """A game to look at. It does not become the last one played."""
        return self._library.read(id).timeline

    def delete(self, id: str) -> None:
        self._library.delete(id)
        self._unsaved.pop(id, None)
        if self._latest is not None and self._latest.id == id:
            self._latest = None
        self._bests.clear()

    def close(self) -> None:
        self._settle()
        self._library.syncer.flush()

    # Listing them

    def glance(self) -> Listing:
        """The games that can be listed without making the player wait."""
        self._settle()
        return self._counted(self._library.listing(QUICK))

    def listing(self) -> Listing:
        """Every game. This can take long, and may be called from any thread."""
        return self._counted(self._library.listing())

    def best(self, game: Game) -> int:
        """The best score listed among games like this one: of its variant, and assisted or not."""
        variant, assisted = game.state.started.variant.name, game.state.assisted
        own = [Summary.of(game.log)] if isinstance(game, StoredGame) else []
        listed = self._bests.get((variant, assisted), 0)
        return max(best_score(own, variant, assisted=assisted), listed)

    def _counted(self, listing: Listing) -> Listing:
        for variant in {game.variant for game in listing.games}:
            for assisted in (False, True):
                best = best_score(listing.games, variant, assisted=assisted)
                self._bests[variant, assisted] = max(best, self._bests.get((variant, assisted), 0))
        return listing

    def _open(self, log: GameLog) -> StoredGame:
        if self._latest is not None:
            self._counted(Listing([Summary.of(self._latest.log)], [], complete=False))
        self.glance()
        self._latest = StoredGame(self._library, log, self._notices.add)
        return self._latest

    def _settle(self) -> None:
        if self._latest is not None:
            self._unsaved[self._latest.id] = self._latest
        for id, game in list(self._unsaved.items()):
            game.settle()
            if game.log.saved:
                del self._unsaved[id]
