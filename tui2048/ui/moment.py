"""What the game screen knows and the game does not."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tui2048.engines.counsel import Counsel


class Moment(NamedTuple):
    said: str = ""
    advice: Counsel | None = None
    thinking: bool = False
    autoplaying: bool = False
    hovered: str = ""
    hurried: bool = False
    """Whether a move is waiting to be drawn. The panels then stay as they are."""
