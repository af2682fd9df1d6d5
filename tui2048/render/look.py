"""How things look on this terminal: which colours and which characters."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from tui2048.render.glyphs import for_console, has_unicode, to_ascii
from tui2048.theme.model import Theme
from tui2048.theme.palette import Depth, Palette


class Look(NamedTuple):
    palette: Palette
    spell: Callable[[str], str]
    """Replaces the characters that the terminal lacks."""

    @classmethod
    def of(cls, theme: Theme) -> Look:
        spell: Callable[[str], str] = str
        if not has_unicode():
            spell = to_ascii
        elif os.environ.get("TERM") == "linux":
            spell = for_console
        return cls(Palette(theme, Depth.of_terminal(os.environ)), spell)

    @property
    def has_blocks(self) -> bool:
        return self.spell is not to_ascii
