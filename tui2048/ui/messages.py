"""What screens tell the app."""

from dataclasses import dataclass

from textual.message import Message

from tui2048.theme.model import Theme


@dataclass
class ThemeChosen(Message):
    """Show everything in this theme, or with `trial` only the game, which is far quicker."""

    theme: Theme
    trial: bool = False
