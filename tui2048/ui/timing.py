"""Doing things later, or elsewhere, without holding up input."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from textual.message_pump import MessagePump

T = TypeVar("T")


class Delay:
    """One pending call. Starting it again replaces the one before."""

    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._handle: asyncio.TimerHandle | None = None

    @property
    def pending(self) -> bool:
        return self._handle is not None

    def start(self, seconds: float, call: Callable[[], object]) -> None:
        def due() -> None:
            if self._handle is handle:  # Not replaced while it waited in the owner's queue.
                self._handle = None
                call()

        self.cancel()
        loop = asyncio.get_running_loop()
        self._handle = handle = loop.call_later(seconds, self._owner.call_later, due)

    def cancel(self) -> None:
        if self._handle is not None:
            self._handle.cancel()
            self._handle = None


async def off_thread(work: Callable[[], T]) -> T:
    """Run `work` on a thread that quitting does not wait for, as it would for a thread worker."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
