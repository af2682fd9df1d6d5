"""Hints and autoplay: asking the engine without ever making the player wait."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from tui2048.core.events import Command, Hint, Move
from tui2048.core.text import Problem
from tui2048.session import Session
from tui2048.storage.settings import AUTOPLAY_SPEEDS
from tui2048.ui.timing import off_thread

if TYPE_CHECKING:
    from tui2048.advice.adviser import Advice

_THINKING_SHARE = 0.6
"""How much of the time between two autoplayed moves the engine may use."""


class Coach:
    """An answer counts only for the position that it was asked about."""

    def __init__(
        self,
        owner: DOMNode,
        session: Session,
        play: Callable[[Command], None],
        changed: Callable[[], None],
    ) -> None:
        self._owner, self._session, self._play, self._changed = owner, session, play, changed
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

    def change_speed(self, *, faster: bool) -> None:
        speed = self._session.settings.autoplay_speed
        if faster:
            speed = next((step for step in AUTOPLAY_SPEEDS if step > speed), speed)
        else:
            speed = next((step for step in reversed(AUTOPLAY_SPEEDS) if step < speed), speed)
        self._session.remember(autoplay_speed=speed)

    def _here(self) -> object:
        return self._session.game.log.id, self._session.state.number

    def _start(self) -> None:
        if not self._working:
            self._working = True
            self._owner.run_worker(self._work())

    async def _work(self) -> None:
        try:
            while (self.autoplaying or self.thinking) and not self._session.state.halted:
                await self._answer()
        except Problem as problem:
            self._session.notify(str(problem), again=True)
        finally:
            self._working = False
            self.stop()
        self._changed()

    async def _answer(self) -> None:
        from tui2048.advice.adviser import HINT_MS

        session, asked_at, began = self._session, self._here(), monotonic()
        adviser, state = session.adviser(), session.state
        pace = 1 / session.settings.autoplay_speed if self.autoplaying else 0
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
