"""Running a plugin's code so that its faults cost only itself."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from tui2048.core.text import Problem, clean


@contextmanager
def guarded() -> Iterator[None]:
    """Turn anything raised, `SystemExit` too, into a `Problem`, and drop anything printed."""
    stdin, sys.stdin = sys.stdin, io.StringIO()  # The builtin `exit()` closes it.
    try:
        with redirect_stdout(io.StringIO()):
            yield
    except KeyboardInterrupt:
        raise
    except Problem as problem:
        raise Problem(clean(problem)) from problem
    except BaseException as error:
        raise Problem(clean(f"{type(error).__name__}: {error}".removesuffix(": "))) from error
    finally:
        sys.stdin = stdin


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt code that runs for longer than this. For the main thread only."""

    def expire(*_: object) -> None:
        raise Problem(f"it did not finish in {seconds:g} s")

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
