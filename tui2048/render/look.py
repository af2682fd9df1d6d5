"""How things look on this terminal: which colours and which characters."""

from __future__ import annotations

import os
from typing import NamedTuple

from tui2048.render.glyphs import Charset
from tui2048.theme.model import Theme
from tui2048.theme.palette import Depth, Palette, palette_of


class Look(NamedTuple):
    palette: Palette
    charset: Charset

    @classmethod
    def of(cls, theme: Theme) -> Look:
        return cls(palette_of(theme, Depth.of_terminal(os.environ)), Charset.of_terminal())

    @property
    def has_blocks(self) -> bool:
        return self.charset in (Charset.UNICODE, Charset.CONSOLE)

    @property
    def has_colour(self) -> bool:
        return self.palette.depth is not Depth.NONE
