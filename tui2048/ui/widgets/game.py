"""The board, the score and the D-pad, and how each of them answers a move."""

from tui2048.core.board import Direction, Motion
from tui2048.render.board import BoardPicture
from tui2048.render.dpad import DPadPicture
from tui2048.render.score import ScorePicture
from tui2048.ui.widgets.painted import Painted

_SLIDE = ((0.35, 0.02), (0.7, 0.02), (0.92, 0.02), (1.0, 0.04))
"""How far the tiles have slid in each frame, and for how many seconds it shows."""
_CONFETTI_FRAMES, _CONFETTI_SECONDS = 24, 0.06
_BLOCKED_SECONDS, _GAIN_SECONDS, _FLASH_SECONDS = 0.3, 0.8, 0.1


class BoardView(Painted[BoardPicture]):
    def slide(self, motion: Motion) -> None:
        """Arrive at the picture by `motion`, and celebrate if that wins."""
        if self.picture is None or not self.appearance.animated():
            return
        moving = self.picture._replace(motion=motion, ending=None)
        frames = [(moving._replace(progress=progress), seconds) for progress, seconds in _SLIDE]
        if self.picture.ending == "won":
            frames += [
                (self.picture._replace(confetti=frame / _CONFETTI_FRAMES), _CONFETTI_SECONDS)
                for frame in range(1, _CONFETTI_FRAMES)
            ]
        self.play(frames)

    def block(self, direction: Direction) -> None:
        if self.picture is not None:
            self.play([(self.picture._replace(blocked=direction), _BLOCKED_SECONDS)])


class ScoreView(Painted[ScorePicture]):
    def gain(self, points: int) -> None:
        if self.picture is not None and points:
            self.play([(self.picture._replace(gain=points), _GAIN_SECONDS)])


class DPad(Painted[DPadPicture]):
    def flash(self, direction: Direction) -> None:
        if self.picture is not None:
            self.play([(self.picture._replace(pressed=direction), _FLASH_SECONDS)])
