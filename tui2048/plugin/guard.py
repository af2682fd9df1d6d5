"""Turning a plugin's faults into problems that can be reported, each with its file and line."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from tui2048.core.text import Problem, clean
from tui2048.plugin import debug

_NOT_PLUGINS = sys.stdlib_module_names | {"tui2048", "pluggy", "__main__"}


class Fault(Problem):
    """A plugin's mistake. Its message ends with the `place` in the plugin's code, if known."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause, place)
        self.cause, self.place = cause, place

    def __str__(self) -> str:
        return f"{self.cause} ({self.place})" if self.place else self.cause


class Lost(Fault):
    """The call never came to an end, so another is not worth making."""


class Overdue(Lost):
    """A plugin's code took longer than it may."""


class Closed(Problem):
    """The plugin was unloaded before it was called."""


@contextmanager
def guarded(place: str = "") -> Iterator[None]:
    """Turn anything raised, `SystemExit` too, into a `Fault`.

    `place` is blamed if the plugin's code had returned by then, as with a wrong answer.
    """
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, Fault) and error.place:
            raise
        if raised_at := _raised_at(error):
            debug.report(error)
        raise fault(error, raised_at or place) from error


@contextmanager
def noting(errors: list[str], place: str = "", prefix: str = "") -> Iterator[None]:
    """Add any fault to `errors`, and go on after the block."""
    try:
        with guarded(place):
            yield
    except Problem as problem:
        errors.append(f"{prefix}{problem}")


def fault(error: BaseException, place: str) -> Fault:
    """`error` in words, at `place` unless it has one."""
    if isinstance(error, Fault):
        kind = next(kind for kind in (Overdue, Lost, Fault) if isinstance(error, kind))
        return kind(error.cause, error.place or place)
    if isinstance(error, Problem):
        return Fault(clean(error), place)
    detail = error.msg if isinstance(error, SyntaxError) else error
    return Fault(clean(f"{type(error).__name__}: {detail}".removesuffix(": "), 700), place)


def place_of(function: object) -> str:
    """Where a function, a `partial` of one or a callable object is defined."""
    for _ in range(10):
        if inner := getattr(function, "__wrapped__", None) or getattr(function, "func", None):
            function = inner
    for candidate in (function, getattr(type(function), "__call__", None)):  # noqa: B004
        if code := getattr(candidate, "__code__", None):
            return describe_place(code.co_filename, code.co_firstlineno)
    return ""


def _raised_at(error: BaseException) -> str:
    """The last line of the plugin's own that ran: not one of a library that it called."""
    if isinstance(error, SyntaxError) and str(error.filename).endswith(".py"):
        return describe_place(str(error.filename), error.lineno)
    place, plugin, step = "", None, error.__traceback__
    while step:
        package = str(step.tb_frame.f_globals.get("__name__")).partition(".")[0]
        if package not in _NOT_PLUGINS and package == (plugin := plugin or package):
            place = describe_place(step.tb_frame.f_code.co_filename, step.tb_lineno)
        step = step.tb_next
    return place


def describe_place(file: str, line: int | None) -> str:
    path = PurePath(file)
    name = f"{path.parent.name}/{path.name}" if path.stem == "__init__" else path.name
    return clean(f"{name}:{line}", 200)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt code that runs for longer than this. Where that cannot be done, let it run."""

    def expire(*_: object) -> None:
        raise Overdue(f"it did not finish in {seconds:.3g} s")

    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or callable(signal.getsignal(signal.SIGALRM))  # The plugin or the game is using it.
    ):
        yield
        return
    before = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
