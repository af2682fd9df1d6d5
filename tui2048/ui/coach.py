"""Hints and autoplay: asking the engine without ever making the player wait."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from tui2048.core.events import Command, Hint, Move
from tui2048.core.text import Problem
from tui2048.play.aids import hints_stay
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.ui.timing import Delay, off_thread

if TYPE_CHECKING:
    from tui2048.engines.hints import Counsel

_THINKING_SHARE = 0.6
"""How much of the time between two autoplayed moves the engine may use."""

BUILD_POLL_SECONDS = 0.5


class Coach:
    """An answer counts only for the position that it was asked about."""

    def __init__(
        self,
        owner: DOMNode,
        session: Session,
        seat: Seat,
        play: Callable[[Command], None],
        changed: Callable[[], None],
    ) -> None:
        self._owner, self._session, self._play, self._changed = owner, session, play, changed
        self._seat = seat
        self.autoplaying = False
        self._hint_wanted: object = None
        self._hint: tuple[object, Counsel] | None = None
        self._working = self._asked = False
        self._failed: object = None
        self._build_poll = Delay(owner)

    @property
    def advice(self) -> Counsel | None:
        return self._hint[1] if self._hint and self._hint[0] == self._seat.here else None

    @property
    def thinking(self) -> bool:
        """Whether the player is waiting for a hint that they asked for."""
        return self._asked and self._wants_hint

    def ask_for_hint(self) -> None:
        self._hint_wanted, self._asked, self._failed = self._seat.here, True, None
        self._start()

    @property
    def failed(self) -> bool:
        return self._failed == self._job

    def keep_up(self, *, always: bool = False) -> None:
        """Ask for this position's hint if hints are left on, unless their engine has failed."""
        seat = self._seat
        idle = not (self.autoplaying or self._wants_hint or self.advice)
        wanted = always or hints_stay(seat.preferences.settings, seat.state)
        if idle and wanted and not self.failed:
            self._hint_wanted, self._asked = seat.here, False
            self._start()

    def follow_build(self) -> None:
        """While a table is being built, keep the screen's figure fresh."""
        if self._session.builds.running and not self._build_poll.pending:
            self._build_poll.start(BUILD_POLL_SECONDS, self._build_moved)

    def _build_moved(self) -> None:
        builds = self._session.builds
        done = not (builds.running or builds.lacking(self._seat.variant))
        if done and self.advice and self._owner.app.screen is self._owner:
            self.ask_for_hint()  # The one in view is the second choice's.
        self._changed()

    def start_autoplay(self) -> None:
        self.autoplaying = True
        self._start()

    def stop(self) -> None:
        self.autoplaying, self._hint_wanted = False, None

    @property
    def _wants_hint(self) -> bool:
        return self._hint_wanted == self._seat.here

    @property
    def _job(self) -> object:
        """What decides the engine. Once this changes, a failure is worth another try."""
        return self._session.hints, self._seat.preferences.settings.engine, self._seat.variant

    def _start(self) -> None:
        if not self._working:
            self._working = True
            self._owner.run_worker(self._work())

    async def _work(self) -> None:
        from tui2048.engines.worker import Cancelled

        try:
            while (self.autoplaying or self._wants_hint) and not self._seat.state.halted:
                await (self._give_hint() if self._wants_hint else self._autoplay_move())
        except Cancelled:
            pass
        except Problem as problem:
            self._failed = self._job
            self._session.notices.add(str(problem), again=True)
        finally:
            self._working = False
            self.stop()
        self._changed()

    async def _give_hint(self) -> None:
        seat, asked_at = self._seat, self._seat.here
        board, variant = seat.state.position.board, seat.variant
        adviser = self._session.hints.adviser(variant)
        hint = await off_thread(lambda: adviser.hint(board, variant))
        if asked_at == seat.here and self._wants_hint:
            self._hint_wanted, self._hint = None, (asked_at, hint)
            self._play(Hint())

    async def _autoplay_move(self) -> None:
        from tui2048.engines.hints import HINT_MS

        seat, asked_at, began = self._seat, self._seat.here, monotonic()
        board, variant = seat.state.position.board, seat.variant
        adviser = self._session.hints.adviser(variant)
        pace = 1 / seat.preferences.settings.autoplay_speed
        ms = min(HINT_MS, 1000 * pace * _THINKING_SHARE)
        advice = await off_thread(lambda: adviser.ask(board, variant, ms))
        if asked_at == seat.here and self.autoplaying:
            self._play(Move(advice.best, by="engine"))
            await asyncio.sleep(began + pace - monotonic())
