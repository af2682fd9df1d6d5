"""Importing Textual, which is most of the time that the game takes to start."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_SETTINGS = {
    "TEXTUAL_FPS": "500",  # A ceiling, so that a key never waits for the next frame.
    # The rest matter only where Textual's own driver is used.
    "TEXTUAL_SMOOTH_SCROLL": "0",
    "TEXTUAL_DISABLE_KITTY_KEY": "1",
    "ESCDELAY": "300",
}
_PALETTE_NAMES = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"


@contextmanager
def importing_textual() -> Iterator[None]:
    """Import the app and create it inside this. Textual reads its settings as it is imported."""
    for stale in ("COLUMNS", "LINES"):
        os.environ.pop(stale, None)
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    # The command palette is switched off, yet it and its widgets are a seventh of the import.
    palette = ModuleType("textual.command")
    vars(palette).update(dict.fromkeys(_PALETTE_NAMES.split(), object))
    # None fails the import, which asyncio takes as having no TLS. Later imports of ssl still work.
    stand_ins: dict[str, Any] = {palette.__name__: palette, "ssl": None}
    stand_ins = {name: module for name, module in stand_ins.items() if name not in sys.modules}
    sys.modules.update(stand_ins)
    gc.disable()  # Importing makes no garbage, and looking for some is slow.
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]
        gc.freeze()
        gc.enable()
