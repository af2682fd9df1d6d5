"""For a plugin's tests: a game to play, and what the real one would hand the plugin.

Answers are checked as the game checks them, but a plugin's own exceptions pass straight through.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tui2048.core.board import Board, Direction
from tui2048.core.events import Command, Move, Played
from tui2048.core.rules import Position, decide, start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC, Variant
from tui2048.engines.checked import checked_answer
from tui2048.plugin.answers import from_action
from tui2048.plugin.api import Action, Budget, HintEngine
from tui2048.plugin.context import Context
from tui2048.plugin.view import GameView
from tui2048.storage.ids import game_id

__all__ = ["Game", "best_move", "budget", "context"]


class Game:
    """A game by the real rules that is never stored. Its clock moves only with `wait`."""

    def __init__(
        self,
        position: str | None = None,
        variant: Variant | None = None,
        *,
        seed: str = "test",
        assisted: bool = False,
        imported: bool = False,
    ) -> None:
        """Unlike `--from`, a `position` does not make the game assisted."""
        at = None if position is None else Position(Board.parse(position))
        variant = variant or (CLASSIC if at is None else _variant_for(at.board))
        self._timeline = timeline = Timeline(
            replace(start(variant, seed, 0, at), imported=imported)
        )
        timeline.state = timeline.state._replace(assisted=assisted)
        self._time = 0.0

    @property
    def view(self) -> GameView:
        """The game as it is now. A view does not change as play goes on."""
        return GameView(self._timeline, game_id(self._timeline.state.started), self._time)

    def play(self, command: Command | str) -> Played:
        """Play a command or a direction, and return its event. Raise `ValueError` if refused."""
        if isinstance(command, str):
            command = Move(Direction(command))
        self._timeline.apply(event := decide(self._timeline.state, command, self._time))
        return event

    def act(self, action: Action) -> str:
        """Run an action and play its command, if any. Return its line, or else ""."""
        command, lines = from_action(action.run(self.view))
        if command is not None:
            self.play(command)
        return "".join(lines)

    def wait(self, seconds: float) -> None:
        self._time += seconds


def budget(ms: float = 30, variant: Variant = CLASSIC) -> Budget:
    """A budget that starts now, by default as long as a hint's."""
    return Budget(ms, variant)


def best_move(engine: HintEngine, position: str, ms: float = 30) -> Direction:
    """Prepare the engine and ask it. Raise `ValueError` if the game would refuse its answer."""
    board = Board.parse(position)
    variant = _variant_for(board)
    with TemporaryDirectory() as folder:
        if table := engine.table and engine.table(variant):
            with (path := Path(folder, table.name)).open("w+b") as file:
                list(table.write(file))
            table.read(path)
        engine.prepare(variant)
        return checked_answer(engine.evaluate(board, budget(ms, variant)), board.legal_moves).best


def context(data_folder: str | Path, settings: Mapping[str, object] | None = None) -> Context:
    """What a hook is given. Afterwards its `problems` has what the player would be told."""
    return Context(settings or {}, Path(data_folder))


def _variant_for(board: Board) -> Variant:
    shape = board.rows, board.cols
    return CLASSIC if shape == (4, 4) else Variant(f"{board.rows}x{board.cols}", *shape)
