"""`TUI2048_DEBUG=1`: where plugins' tracebacks and output go. Without it, they go nowhere."""

import os
from contextlib import suppress
from pathlib import Path

VARIABLE = "TUI2048_DEBUG"

enabled = os.environ.get(VARIABLE, "").strip().lower() not in ("", "0", "false", "no", "off")
descriptor = 2
log: Path | None = None
"""The file that `descriptor` leads to, if that is not standard error."""


def use_log(path: Path) -> None:
    """Keep it all off the full screen. Call this before any plugin is loaded."""
    global descriptor, log
    if enabled:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o600)
        log = path


def report(error: BaseException) -> None:
    if enabled:
        from traceback import format_exception

        write("".join(format_exception(error)))


def write(text: str) -> None:
    if enabled:
        with suppress(OSError):
            os.write(descriptor, text.encode(errors="replace"))
