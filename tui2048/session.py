"""One run of the game, whichever way it is shown: plugins, settings and the open game."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tui2048.controls import Keymap
from tui2048.core.board import Direction
from tui2048.core.events import Command, Hint, Jump, KeepPlaying, Move, Played
from tui2048.core.rules import Position, Refused, State, start
from tui2048.core.text import Problem, clean, quote
from tui2048.core.variant import CLASSIC, Variant
from tui2048.daily import daily_seed
from tui2048.game import Game, now
from tui2048.plugin.api import GameView, HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.guard import guarded, time_limit
from tui2048.plugin.sources import find_sources
from tui2048.stats import best_score
from tui2048.storage.library import QUICK, Library, Listing
from tui2048.storage.log import GameLog
from tui2048.storage.paths import Paths
from tui2048.storage.settings import load_settings, save_settings
from tui2048.storage.summary import Summary
from tui2048.theme.model import BASE_THEME, Theme

if TYPE_CHECKING:
    from tui2048.advice.adviser import Advice, Adviser

ACTION_SECONDS = 3
"""How long a plugin's action may hold up the game."""


class Session:
    game: Game
    """Set by whichever of the methods that open a game is called first."""

    def __init__(self, paths: Paths, *, plugins: bool = True) -> None:
        self.paths = paths
        self.library = Library(paths)
        self.settings, problems = load_settings(paths.settings)
        self.catalog = Catalog(
            find_sources(paths) if plugins else (), self.settings.disabled_plugins
        )
        self.keymap = Keymap(self.catalog.actions, paths.keys)
        self._notices: list[str] = []
        self._said: set[str] = set()
        self._unsaved: dict[str, Game] = {}
        """Games that were left while they could not be saved."""
        self._bests: dict[tuple[str, bool], int] = {}
        self._adviser: tuple[HintEngine, Adviser] | None = None
        self.notify(*problems, *self.catalog.problems)
        if plugins:  # Without them, names that they provide are unknown through no fault.
            self.notify(*self.keymap.problems, *self._unknown_choices())

    def notify(self, *notices: str, again: bool = False) -> None:
        """Queue what the player must be told. Nothing is said twice, unless `again`."""
        for notice in map(clean, notices):
            if again or notice not in self._said:
                self._said.add(notice)
                self._notices.append(notice)

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def remember(self, **choices: Any) -> None:
        """Change settings, now and for later runs."""
        self.settings = replace(self.settings, **choices)
        if "engine" in choices:
            self.stop_engine()  # The player may be getting away from one that is stuck.
        try:
            save_settings(self.paths.settings, **choices)
        except Problem as problem:
            self.notify(f"Choices last only until you quit, because of {problem}")

    def close(self) -> None:
        self.stop_engine()
        self._settle()
        self.library.syncer.flush()

    # Opening games

    @property
    def default_variant(self) -> Variant:
        return self.catalog.variants.get(self.settings.variant, CLASSIC)

    def resume_last(self) -> None:
        if id := self.library.last_id():
            try:
                return self.resume(id)
            except Problem as problem:
                self.notify(f"Cannot resume the last game, so this is a new one. {problem}")
        return self.new_game(self.default_variant)

    def resume(self, id: str) -> None:
        self._settle()
        self._open(self._unsaved[id].log if id in self._unsaved else self.library.read(id))

    def new_game(
        self,
        variant: Variant,
        seed: str | None = None,
        at: Position | None = None,
        *,
        imported: bool = False,
    ) -> None:
        started = start(variant, os.urandom(8).hex() if seed is None else seed, now(), at)
        self._open(self.library.create(replace(started, imported=imported)))

    def new_game_like(self, variant: Variant) -> None:
        """Start a game by today's rules of that name, or by these if no plugin has the name."""
        self.new_game(self.catalog.variants.get(variant.name.lower(), variant))

    def play_from(self, state: State, position: Position) -> None:
        """Start an assisted game at a position of another, with the same tiles to come."""
        started = state.started
        self.new_game(started.variant, started.seed, position, imported=started.imported)

    def switch_to(self, variant: Variant) -> None:
        """Go back to the variant's latest game if that is unfinished, and else start one."""
        own = (g for g in self.games().games if g.variant == variant.name and not g.imported)
        latest = next(own, None)
        if latest is None or latest.over:
            self.new_game(variant)
        else:
            self.resume(latest.id)

    def play_daily(self) -> None:
        seed = daily_seed()
        for game in self.games().games:
            if (game.seed, game.variant) == (seed, CLASSIC.name) and not (
                game.custom or game.imported
            ):
                return self.resume(game.id)
        return self.new_game(CLASSIC, seed)

    def delete(self, id: str) -> None:
        self.library.delete(id)
        self._unsaved.pop(id, None)
        if id == self.game.log.id:
            variant = self.state.started.variant
            del self.game
            self.new_game_like(variant)
        self._bests.clear()

    def games(self, budget: float = float("inf")) -> Listing:
        self._settle()
        return self.library.listing(budget)

    def _open(self, log: GameLog) -> None:
        if hasattr(self, "game"):
            self.count_bests([*self.games(QUICK).games, Summary.of(self.game.log)])
        self.game = Game(self.library, log, self.notify)

    def _settle(self) -> None:
        if hasattr(self, "game"):
            self._unsaved[self.game.log.id] = self.game
        for id, game in list(self._unsaved.items()):
            game.settle()
            if game.log.saved:
                del self._unsaved[id]

    # Playing

    @property
    def state(self) -> State:
        return self.game.state

    def count_bests(self, games: list[Summary]) -> None:
        """Raise the bests to those of `games`."""
        for variant in {game.variant for game in games}:
            for assisted in (False, True):
                best = best_score(games, variant, assisted=assisted)
                self._bests[variant, assisted] = max(best, self._bests.get((variant, assisted), 0))

    @property
    def best(self) -> int:
        """The best score among games like this one: of its variant, and assisted or not."""
        state = self.state
        variant, assisted = state.started.variant.name, state.assisted
        own = best_score([Summary.of(self.game.log)], variant, assisted=assisted)
        return max(own, self._bests.get((variant, assisted), 0))

    def act(self, name: str) -> Played | str | None:
        """Run a plugin's action. Return the event that it caused, or what it had to say."""
        try:
            with guarded(), time_limit(ACTION_SECONDS):
                outcome = _checked(self.catalog.actions[name].run(GameView(self.game.timeline)))
        except Problem as problem:
            plugin = self.catalog.owner("action", name).source.name
            self.notify(f"plugin {plugin}: action {name}: {problem}")
            return f"{self.keymap.controls[name].label} failed."
        if outcome is None or isinstance(outcome, str):
            return outcome
        try:
            return self.game.play(outcome)
        except Refused as refused:
            return f"{self.keymap.controls[name].label}: {refused}."

    # Choices

    @property
    def theme(self) -> Theme:
        themes = self.catalog.themes
        return themes.get(self.settings.theme, themes[BASE_THEME])

    def engine(self, variant: Variant) -> HintEngine:
        try:
            return self.catalog.preferred_engine(self.settings.engine, variant)
        finally:
            self.notify(*self.catalog.problems)

    def adviser(self) -> Adviser:
        """The engine for the open game, behind its worker process."""
        from tui2048.advice.adviser import Adviser

        engine = self.engine(self.state.started.variant)
        if self._adviser is None or self._adviser[0] is not engine:
            self.stop_engine()
            self._adviser = engine, Adviser(self.catalog, engine)
        return self._adviser[1]

    def advice_now(self) -> Advice:
        """Wait for a hint on the current position."""
        state = self.state
        return self.adviser().ask(state.position.board, state.started.variant)

    def stop_engine(self) -> None:
        if self._adviser is not None:
            self._adviser[1].close()
            self._adviser = None

    def _unknown_choices(self) -> list[str]:
        catalog, settings = self.catalog, self.settings
        choices = (
            ("theme", settings.theme, catalog.themes),
            ("variant", settings.variant, catalog.variants),
            ("engine", settings.engine, catalog.engines),
        )
        return [
            f"{self.paths.settings}: unknown {kind} {quote(name)} (known: {', '.join(known)})"
            for kind, name, known in choices
            if name and name not in known
        ]


def _checked(outcome: object) -> Command | str | None:
    match outcome:
        case Move(direction):
            return Move(Direction(direction), by="engine")  # It was not the player who chose it.
        case str():
            return clean(outcome)
        case Jump() | KeepPlaying() | Hint() | None:
            return outcome
    raise Problem(f"expected Move, Jump, KeepPlaying, Hint, text or None, got {quote(outcome)}")
