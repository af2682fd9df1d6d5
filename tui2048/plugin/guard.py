"""Running a plugin's code so that its faults cost only itself."""

import io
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
