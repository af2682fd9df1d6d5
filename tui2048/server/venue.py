"""The server, as the game in one player's process sees it."""

import time
from functools import partial
from pathlib import Path

from tui2048.core.board import Board
from tui2048.core.rules import State
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.play.club import Club, Standing, Standings
from tui2048.play.venue import Venue
from tui2048.plugin.catalog import Catalog
from tui2048.server.engine_slots import PER_PLAYER, SlotProcess, Slots
from tui2048.server.leaderboard import Leaderboard
from tui2048.server.names import GUEST, claim, name_of, stand_in
from tui2048.server.quota import Quota
from tui2048.server.ranking import closing_time
from tui2048.server.redaction import Redaction
from tui2048.server.seeds import Seeds
from tui2048.server.shared import Shared

_FINISH_FIRST = "{} would be help in a ranked game. Finish it, or take a hint, first."


class GuestVenue(Venue):
    """A guest's daily game is the one that is played at home, so it shows no ranked tiles."""

    absent: tuple[str, ...] = ("name",)
    elsewhere = "for that, connect from a terminal with ssh -t"

    def __init__(self, shared: Shared, home: Path, player: str = "") -> None:
        self._shared, self.home, self._player = shared, home, player
        self.name = name_of(home) if player else GUEST
        self.ready_plugins = shared.bundled
        self._quota = Quota(home, shared.limits.stored_mib)
        self._redaction = Redaction(home, player or GUEST)
        self._leaderboard = Leaderboard(shared.folder, shared.secret, player)

    @property
    def club(self) -> Club:
        return self

    @property
    def crowded(self) -> bool:
        return self._shared.crowded

    def greeting(self) -> str:
        return "You are a guest: nothing is ranked or kept. An SSH key changes that."

    def branch_seed(self, state: State) -> str:
        """New tiles, so that no branch looks further into a game than its player did."""
        if self.is_ranked(state):
            raise Problem(_FINISH_FIRST.format("Playing from here"))
        return self.seed()

    def check_review(self, state: State) -> None:
        if self.is_ranked(state):
            raise Problem(_FINISH_FIRST.format("A review"))

    def make_room(self, size: int) -> None:
        self._quota.spend(size)

    def limit_engines(self, catalog: Catalog) -> None:
        own = Slots(self.home / "cache" / "engines", PER_PLAYER)
        everyones = Slots(self._shared.folder.engines, self._shared.limits.engines)
        catalog.start_engine = partial(SlotProcess, (own, everyones))

    def public(self, message: str) -> str:
        return self._redaction.public(message)

    def rename(self, wanted: str) -> None:
        raise Problem("A guest has no name.")

    def standings(self) -> Standings:
        return self._leaderboard.standings()

    def replay(self, standing: Standing) -> Timeline:
        return self._leaderboard.replay(standing)


class MemberVenue(GuestVenue):
    """For a player with a key."""

    absent = ()

    def __init__(self, shared: Shared, player: str) -> None:
        super().__init__(shared, shared.folder.players / player, player)
        self._seeds = Seeds(shared.secret, player)

    def greeting(self) -> str:
        choose = "To choose a name, type name NAME. " * self.asks_name()
        return f"You are {self.name}. {choose}Type top for the leaderboard."

    def asks_name(self) -> bool:
        return self.name == stand_in(self.home)

    def seed(self) -> str:
        return self._seeds.fresh()

    def daily_seed(self, time: float) -> str:
        return self._seeds.daily(time)

    def is_ranked(self, state: State) -> bool:
        closed = state.assisted or state.over or time.time() >= closing_time(state.started)
        return not closed and self._seeds.dealt(state.started)

    def bars_advice(self, board: Board) -> bool:
        try:
            return self._leaderboard.is_in_play(board)
        except Problem as problem:
            self.public(str(problem))  # For the operator.
            return False

    def rename(self, wanted: str) -> None:
        self.name = claim(self._shared.folder, self._player, wanted)
