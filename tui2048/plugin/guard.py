"""Turning a plugin's faults into problems that can be reported."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tui2048.core.text import Problem, clean


class Overdue(Problem):
    """A plugin's code took longer than it may."""


@contextmanager
def guarded() -> Iterator[None]:
    """Turn anything raised, `SystemExit` too, into a `Problem`."""
    try:
        yield
    except (KeyboardInterrupt, Overdue):
        raise
    except Problem as problem:
        raise Problem(clean(problem)) from problem
    except BaseException as error:
        raise Problem(clean(f"{type(error).__name__}: {error}".removesuffix(": "))) from error


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt code that runs for longer than this. For the main thread only."""

    def expire(*_: object) -> None:
        raise Overdue(f"it did not finish in {seconds:g} s")

    if sys.platform == "win32":
        yield
        return
    before = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
