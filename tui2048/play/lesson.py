"""The one thing that a newcomer must be told in time: what ends a game's unassisted standing."""

from contextlib import suppress
from pathlib import Path

from tui2048.core.rules import State
from tui2048.storage.files import look_at, replace_file

_MOVES_SHOWN = 12


class Lesson:
    WORDS = (
        "An undo, a hint or autoplay makes a game assisted, with its own best score.",
        "An undo or a hint makes a game assisted.",
        "An undo or hint makes it assisted.",
    )

    def __init__(self, marker: Path) -> None:
        """`marker` is a file that exists once the player has been told."""
        self._marker = marker
        self._moves_left = 0 if look_at(marker) else _MOVES_SHOWN
        self.shown = not self._moves_left

    def is_due(self, state: State) -> bool:
        return self._moves_left > 0 and not (state.assisted or state.started.imported)

    def note_shown(self) -> None:
        """It stays due for a few more moves, but only in this run."""
        if not self.shown:
            self.shown = True
            with suppress(OSError):
                replace_file(self._marker, b"")

    def note_move(self) -> None:
        self._moves_left -= self.shown
