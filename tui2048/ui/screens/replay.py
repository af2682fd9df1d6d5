"""Stepping through a game."""

from collections.abc import Mapping
from typing import ClassVar

from textual.geometry import Region, Size

from tui2048.core.board import Motion
from tui2048.core.rules import advance
from tui2048.core.timeline import Timeline
from tui2048.play.words import local_time
from tui2048.render.grid import fit_grid, smallest_grid
from tui2048.ui.screens.base import Places, Sheet
from tui2048.ui.timing import Delay
from tui2048.ui.widgets.board import BoardView
from tui2048.ui.widgets.buttons import Button, ButtonRow
from tui2048.ui.widgets.text import StatusLine
from tui2048.ui.widgets.track import Track

_SECONDS_A_MOVE = 0.2
_STEPS = {"previous": -1, "next": 1, "rewind": -10, "skip": 10, "far back": -100, "far on": 100}


class ReplayScreen(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {
        "left": "previous",
        "right": "next",
        "down": "rewind",
        "up": "skip",
        "pageup": "far back",
        "pagedown": "far on",
        "home": "start",
        "end": "end",
        "space": "play",
        "p": "play",
        "enter": "branch",
    }

    def __init__(self, timeline: Timeline) -> None:
        started = timeline.state.started
        super().__init__(f"Replay: {started.variant.name}, {local_time(started.time)}")
        self._timeline, self._line = timeline, timeline.line()
        self._next_move = Delay(self)
        self.board, self.caption = BoardView(), StatusLine()
        self.track = Track(on_seek=self._jump)
        self.transport = ButtonRow(self.perform)
        self.parts += [self.board, self.caption, self.track, self.transport]
        self.buttons.show(
            [Button("branch", "Play from here", "enter"), Button("back", "Back", "esc")]
        )
        self._jump(0)

    def body_places(self, body: Region) -> Places | Size:
        variant = self._timeline.state.started.variant
        gap = int(body.height >= 20)
        around = 3 + 2 * gap
        grid = fit_grid(variant.rows, variant.cols, Size(self.area.width, body.height - around))
        if grid is None:
            return smallest_grid(variant.rows, variant.cols).size + Size(0, 9)
        self.board.use_grid(grid)
        top = body.y + (body.height - around - grid.size.height) // 2
        board = Region((self.area.width - grid.size.width) // 2, top + 1, *grid.size)
        row = Region(body.x, 0, body.width, 1)
        return {
            self.caption: row.translate((0, top)),
            self.board: board,
            self.track: row.translate((0, board.bottom + gap)),
            self.transport: row.translate((0, board.bottom + 1 + 2 * gap)),
        }

    def perform(self, action: str) -> None:
        at, last = self.track.at, len(self._line) - 1
        if action in _STEPS:
            self._jump(at + _STEPS[action])
        elif action in ("start", "end"):
            self._jump(0 if action == "start" else last)
        elif action == "play" and self._next_move.pending:
            self._jump(at)
        elif action == "play":
            self._play_on(0 if at == last else at + 1)
        elif action == "branch":
            position = self._timeline.position(self._line[at])
            self.host.show_game(self.session.shelf.branch(self._timeline.state, position))
        else:
            super().perform(action)

    def _jump(self, step: int) -> None:
        self._next_move.cancel()
        self._show(max(0, min(step, len(self._line) - 1)))

    def _play_on(self, step: int) -> None:
        if step < len(self._line) - 1:
            self._next_move.start(_SECONDS_A_MOVE, lambda: self._play_on(step + 1))
        self._show(step)

    def _show(self, step: int) -> None:
        timeline, motion, played = self._timeline, None, ""
        position = timeline.position(self._line[step])
        if step:
            direction = timeline.direction(self._line[step])
            played = f": {direction}"
            if step == self.track.at + 1:
                before = timeline.position(self._line[step - 1])
                _, tile = advance(timeline.state.started, before, direction)
                motion = Motion(before.board.slide(direction), tile)
        self.board.show(position.board, motion)
        self.track.show(step, len(self._line) - 1)
        total = timeline.state.position.moves
        self.caption.show(
            f"Move {position.moves:,} of {total:,}{played}. Score {position.score:,}.",
            f"{position.moves}/{total}{played}. Score {position.score}.",
        )
        playing = self._next_move.pending
        self.transport.show(
            [
                Button("start", "Start", "home", quiet=True),
                Button("previous", "Prev", "left", quiet=True),
                Button("play", "Pause" if playing else "Play ", "space", lit=True),
                Button("next", "Next", "right", quiet=True),
                Button("end", "End", "end", quiet=True),
            ]
        )
