"""The player's stored games: opening them, listing them, and the bests among them."""

import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tui2048.core.daily import DAILY_PREFIX
from tui2048.core.events import Started
from tui2048.core.rules import Position, State, start
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC, Variant
from tui2048.play.game import Game, Listener, StoredGame, now
from tui2048.play.notices import Notices
from tui2048.play.records import bests
from tui2048.play.venue import Venue
from tui2048.plugin.view import Began
from tui2048.storage.library import QUICK, Library
from tui2048.storage.listing import Listing
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths

_PROBLEMS_TOLD = 3
_GAME_BYTES = 8 << 10
"""About what a new game takes on a disk."""


class Shelf:
    def __init__(self, paths: Paths, notices: Notices, listener: Listener, venue: Venue) -> None:
        self._library, self.venue = Library(paths), venue
        self._notices, self._listener = notices, listener
        self._held: list[StoredGame] | None = None
        self._bests: dict[tuple[str, bool], int] = {}
        self._counting = threading.Lock()

    # Opening games

    def last(self, otherwise: Variant) -> StoredGame:
        """The game played last, or else a new one of this variant."""
        try:
            self._settle()
            if id := next(reversed(self._unsaved()), None) or self._library.last_id():
                return self.resume(id)
        except Problem as problem:
            self._notices.add(f"Cannot resume the last game, so this is a new one. {problem}")
        return self.new(otherwise)

    def resume(self, id: str) -> StoredGame:
        self._settle()
        if game := self._unsaved().get(id):
            self._glance()
            return self._sit_at(game)
        log = self._library.read(id)
        self._library.index.remember(log)
        if fuller := self._glance().copies.get(id):
            log = self._library.read(fuller)
        return self._sit_at(self._hold(log))

    def new(
        self, variant: Variant, seed: str | None = None, at: Position | None = None
    ) -> StoredGame:
        started = start(variant, self.venue.seed() if seed is None else seed, now(), at)
        if started.seed.startswith(DAILY_PREFIX) and at is None:
            started = replace(started, practice=True)
        self.glance()
        if seed is not None and at is None:
            self._library.with_tiles_of(started)  # To hear of logs that were copied in.
        return self._begin(started)

    def branch(self, state: State, position: Position) -> StoredGame:
        """Start an assisted game at a position of another, at home with the same tiles."""
        original = state.started
        started = start(original.variant, self.venue.branch_seed(state), now(), position)
        self.glance()
        return self._begin(replace(started, imported=original.imported))

    def unfinished(self, variant: Variant) -> StoredGame:
        """The variant's latest game if that is unfinished, and else a new one."""
        own = [g for g in self.outline().games if g.variant == variant.name and not g.imported]
        last = self._library.last_id() if own else None  # It is the latest, whatever clocks say.
        latest = [game for game in own if game.id == last] + own[:1]
        return next((self.resume(g.id) for g in latest if not g.over), None) or self.new(variant)

    def daily(self) -> StoredGame:
        """Today's daily game: the first attempt at it that is still here, or else a new one."""
        time = now()
        started = start(CLASSIC, self.venue.daily_seed(time), time)
        self.glance()
        stored = self._library.index.summaries(self._library.with_tiles_of(started))
        games = [g for g in self._with_unsaved(stored).games if g.daily and g.seed == started.seed]
        if games:
            return self.resume(min(games, key=lambda game: game.started).id)
        return self._begin(started)

    def timeline(self, id: str) -> Timeline:
        """A game to look at. It does not become the last one played."""
        return (self._unsaved().get(id) or self._library.read(id)).timeline

    def delete(self, id: str) -> None:
        named = [game for game in self._games() if game.id == id]
        self._settle()
        with ExitStack() as stack:
            for game in named:
                stack.enter_context(game.deleting())
            if any(game.id != id for game in named):
                raise Problem(f"game {id} has just been changed elsewhere, so it was not deleted")
            self._library.delete(id)
        self._held = [game for game in self._games() if game.id != id]
        self._glance()

    def close(self) -> None:
        if self._held is not None:
            self._settle()
            self._library.index.save()
        self._library.syncer.close()

    def put_aside(self) -> list[tuple[StoredGame, Path | None]]:
        """Each game with moves that are not saved, and where it now waits for the next start."""
        games = [game for game in self._unsaved().values() if game.has_unsaved_play]
        return [(game, self._library.put_aside(game.log, durable=True)) for game in games]

    # Listing them

    def glance(self) -> Listing:
        """The games that can be listed without making the player wait."""
        self._settle()
        return self._glance()

    def outline(self) -> Listing:
        """At least the latest games and the bests. Slow only if the caches are out of date."""
        listing = self.glance()
        return listing if listing.representative else self.listing()

    def listing(self) -> Listing:
        """Every game. This can take long, and may be called from any thread."""
        listing = self._library.index.listing()
        self._glance()  # The bests are now among what a glance finds.
        return self._with_unsaved(listing)

    def best(self, game: Game) -> int:
        """The best score listed among games like this one: of its variant, and assisted or not."""
        state = game.state
        listed = self._bests.get((state.started.variant.name, state.assisted), 0)
        own = isinstance(game, StoredGame) and not state.started.imported
        return max(listed, state.high_score if own else 0)

    def _glance(self) -> Listing:
        with self._counting:
            listing = self._with_unsaved(self._library.index.glance(QUICK))
            self._bests = bests(listing.games)
        self._notices.add(*listing.problems[:_PROBLEMS_TOLD])
        return listing

    def _with_unsaved(self, listing: Listing) -> Listing:
        unsaved = self._unsaved()
        stored = [game for game in listing.games if game.id not in unsaved]
        return listing._replace(games=[g.summary() for g in reversed(unsaved.values())] + stored)

    # Holding the latest game, and those that are not saved

    def _games(self) -> list[StoredGame]:
        """The one played last comes last."""
        if self._held is None:
            logs = self._library.reclaim()
            self._held = [self._hold(log) for log in logs]
        return self._held

    def _unsaved(self) -> dict[str, StoredGame]:
        return {game.id: game for game in self._held or () if game.trouble}

    def _hold(self, log: GameLog) -> StoredGame:
        return StoredGame(self._library, log, self._notices, self._listener)

    def _begin(self, started: Started) -> StoredGame:
        self.venue.make_room(_GAME_BYTES)
        game = self._hold(self._library.create(started))
        self._listener(game, Began(started.variant, started.board, started.time))
        return self._sit_at(game)

    def _sit_at(self, game: StoredGame) -> StoredGame:
        self._held = [*(held for held in self._games() if held.trouble and held is not game), game]
        game.sit_down()
        self._library.index.save()
        self._library.syncer.soon(self._watch)
        if problem := self._library.seen.problem:
            self._notices.add(f"Cannot tell which tiles you have been shown before. {problem}")
        return game

    def _watch(self) -> bool:
        """A job that is never done, so that it runs every second."""
        for game in self._games():
            game.watch()
        return False

    def _settle(self) -> None:
        for game in self._games():
            game.settle()
