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
from tui2048.server.allowance import Allowance
from tui2048.server.discretion import Discretion
from tui2048.server.house import House
from tui2048.server.journal import report
from tui2048.server.leaderboard import Leaderboard
from tui2048.server.names import GUEST, claim, name_of, stand_in
from tui2048.server.ranking import closing_time
from tui2048.server.rations import PER_PLAYER, Places, RationedProcess
from tui2048.server.seeds import Seeds

_FINISH_FIRST = "{} would be help in a ranked game. Finish it, or take a hint, first."


class GuestVenue(Venue):
    """A guest's daily game is the one that is played at home, so it shows no ranked tiles."""

    absent: tuple[str, ...] = ("name",)
    elsewhere = "for that, connect from a terminal with ssh -t"

    def __init__(self, house: House, home: Path, player: str = "") -> None:
        self._house, self.home, self._player = house, home, player
        self.name = name_of(home) if player else GUEST
        self.ready_plugins = house.bundled
        self._allowance = Allowance(home, house.limits.stored_mib)
        self._discretion = Discretion(home, player or GUEST)
        self._leaderboard = Leaderboard(house.folder, house.secret, player)

    @property
    def club(self) -> Club:
        return self

    @property
    def crowded(self) -> bool:
        return self._house.crowded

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
        self._allowance.spend(size)

    def ration_engines(self, catalog: Catalog) -> None:
        own = Places(self.home / "cache" / "engines", PER_PLAYER)
        everyones = Places(self._house.folder.engines, self._house.limits.engines)
        catalog.start_engine = partial(RationedProcess, (own, everyones))

    def public(self, message: str) -> str:
        return self._discretion.public(message)

    def rename(self, wanted: str) -> None:
        raise Problem("A guest has no name.")

    def standings(self) -> Standings:
        return self._leaderboard.standings()

    def replay(self, standing: Standing) -> Timeline:
        return self._leaderboard.replay(standing)


class MemberVenue(GuestVenue):
    """For a player with a key."""

    absent = ()

    def __init__(self, house: House, player: str) -> None:
        super().__init__(house, house.folder.players / player, player)
        self._seeds = Seeds(house.secret, player)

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
        before, self.name = self.name, claim(self._house.folder, self._player, wanted)
        report(f"{self._player}: {before!r} is now {self.name!r}")
