"""The operator's log, which is standard error in every process of the server."""

import sys
import time
from contextlib import suppress

from tui2048.core.text import clean


def report(line: str) -> None:
    with suppress(OSError):
        sys.stderr.write(f"{time.strftime('%Y-%m-%d %H:%M:%SZ', time.gmtime())} {clean(line)}\n")
        sys.stderr.flush()
