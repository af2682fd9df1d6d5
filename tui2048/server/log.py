"""The operator's log, which is standard error in every process of the server."""

import os
import time
from contextlib import suppress

from tui2048.core.text import clean


def report(line: str) -> None:
    """Not through `sys.stderr`, which Textual swallows while it runs."""
    when = time.strftime("%Y-%m-%d %H:%M:%SZ", time.gmtime())
    with suppress(OSError):
        os.write(2, f"{when} {clean(line)}\n".encode())
