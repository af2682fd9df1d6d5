"""Keys and clicks, dealt with strictly in the order that they came.

Textual passes each through a queue for every widget on its way, where one overtakes another. So
input waits here, and goes to Textual one event at a time, each once the last has had its effect.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from math import inf
from typing import Protocol, runtime_checkable

from textual import events
from textual.geometry import Offset

from tui2048.core.board import Direction

_DOUBLE_CLICK_SECONDS = 0.5
_SWIPE_ROWS = 2
"""The shortest drag that is a swipe. Sideways it takes twice as many cells."""

Input = events.InputEvent | events.Paste


def key_name(event: events.Key) -> str:
    """As keys.toml spells it."""
    typed = event.character if event.is_printable and event.key != "space" else None
    return (typed or event.key).lower()


def swipe(start: Offset, end: Offset) -> Direction | None:
    """The way that a drag goes, unless it is too short."""
    across, down = (end.x - start.x) / 2, end.y - start.y
    if max(abs(across), abs(down)) < _SWIPE_ROWS:
        return None
    if abs(across) > abs(down):
        return Direction.RIGHT if across > 0 else Direction.LEFT
    return Direction.DOWN if down > 0 else Direction.UP


@runtime_checkable
class TakesTyping(Protocol):
    def takes_as_text(self, event: events.Key, has_other_use: bool) -> bool:
        """Whether the key is for the screen's text box. If so, that box now has the focus."""


@runtime_checkable
class TakesPastes(Protocol):
    def take_paste(self, text: str) -> None:
        """It comes with its lines, and with any control characters."""


class InputQueue:
    def __init__(
        self,
        take_at_once: Callable[[Input], bool],
        deliver: Callable[[Input], Awaitable[None]],
        settle: Callable[[], Awaitable[None]],
        draw: Callable[[], None],
        crash: Callable[[Exception], None],
    ) -> None:
        """`take_at_once` deals with an event by plain calls if it can, and else `deliver` does."""
        self._take_at_once, self._deliver, self._settle = take_at_once, deliver, settle
        self._draw, self._crash = draw, crash
        self._waiting: deque[Input | None] = deque()
        self.busy = False
        self._task: asyncio.Task[None] | None = None

    def put(self, event: Input) -> None:
        if self._waiting and all(
            isinstance(e, events.MouseMove) for e in (event, self._waiting[-1])
        ):
            self._waiting[-1] = event
        elif self.busy or not self._take_at_once(event):
            self._waiting.append(event)
            self._start()

    def hold(self) -> None:
        """Keep the next input waiting until the app has settled, as after a change of screen."""
        self._waiting.appendleft(None)
        self._start()

    def put_first(self, *first: Input) -> None:
        self._waiting.extendleft(reversed(first))
        self._start()

    def _start(self) -> None:
        if not self.busy:
            self.busy = True
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                event = self._waiting.popleft()
                if event is None:
                    await self._settle()
                elif not self._take_at_once(event):
                    await self._deliver(event)
                    await self._settle()
            self._draw()  # Only now, so that a burst of input costs one frame.
        except Exception as error:
            self._crash(error)
        finally:
            self.busy = False


class DoubleClickGuard:
    """Drops a double click's second half if it lands on something that the first put there."""

    def __init__(self) -> None:
        self._last: tuple[Offset, float, object] = Offset(), -inf, None
        self._dropping = False

    def drops(self, event: events.MouseEvent, meaning_at: Callable[[Offset], object]) -> bool:
        if isinstance(event, events.MouseDown):
            at, (last_at, last_time, last_meaning) = event.screen_offset, self._last
            meaning = meaning_at(at)
            self._dropping = (
                at.get_distance_to(last_at) <= 1
                and event.time - last_time < _DOUBLE_CLICK_SECONDS
                and meaning != last_meaning
            )
            if not self._dropping:
                self._last = at, event.time, meaning
        return self._dropping and isinstance(event, events.MouseDown | events.MouseUp)
