"""Hints and autoplay: asking the engine without ever making the player wait."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from tui2048.core.events import Command, Hint, Move
from tui2048.core.text import Problem
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.ui.timing import off_thread

if TYPE_CHECKING:
    from tui2048.engines.hints import Advice

_THINKING_SHARE = 0.6
"""How much of the time between two autoplayed moves the engine may use."""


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
        self._hint: tuple[object, Advice] | None = None
        self._working = False

    @property
    def advice(self) -> Advice | None:
        return self._hint[1] if self._hint and self._hint[0] == self._here() else None

    @property
    def thinking(self) -> bool:
        return self._hint_wanted == self._here()

    def ask_for_hint(self) -> None:
        self._hint_wanted = self._here()
        self._start()

    def start_autoplay(self) -> None:
        self.autoplaying = True
        self._start()

    def stop(self) -> None:
        self.autoplaying, self._hint_wanted = False, None

    def _here(self) -> object:
        return self._seat.game, self._seat.state.number

    def _start(self) -> None:
        if not self._working:
            self._working = True
            self._owner.run_worker(self._work())

    async def _work(self) -> None:
        from tui2048.engines.worker import Cancelled

        try:
            while (self.autoplaying or self.thinking) and not self._seat.state.halted:
                await self._answer()
        except Cancelled:
            pass
        except Problem as problem:
            self._session.notices.add(str(problem), again=True)
        finally:
            self._working = False
            self.stop()
        self._changed()

    async def _answer(self) -> None:
        from tui2048.engines.hints import HINT_MS

        session, asked_at, began = self._session, self._here(), monotonic()
        adviser, state = session.hints.adviser(self._seat.variant), self._seat.state
        pace = 1 / session.preferences.settings.autoplay_speed if self.autoplaying else 0
        ms = min(HINT_MS, 1000 * pace * _THINKING_SHARE) or HINT_MS
        advice = await off_thread(
            lambda: adviser.ask(state.position.board, state.started.variant, ms)
        )
        if asked_at != self._here():
            return
        if self.thinking:
            self._hint_wanted, self._hint = None, (asked_at, advice)
            self._play(Hint())
        elif self.autoplaying:
            self._play(Move(advice.best, by="engine"))
            await asyncio.sleep(began + pace - monotonic())
