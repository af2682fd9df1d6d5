"""A plugin's process keeps a copy of the game's tree, so that a call carries only what is new."""

from copy import copy
from typing import Any

from tui2048.core.tree import Tree
from tui2048.plugin.view import GameView

_copy = Tree(0)
"""In the plugin's process."""


class Mirror:
    """What one process has been sent. All that is packed must then be sent, in that order."""

    def __init__(self) -> None:
        self._tree: Tree | None = None
        self._positions = self._jumps = 0

    def pack(self, argument: object) -> object:
        if not isinstance(argument, GameView):
            return argument
        if fresh := argument._tree is not self._tree:
            self._tree, self._positions, self._jumps = argument._tree, 0, 0
        view = copy(argument)
        view._tree = argument._tree.part(
            slice(self._positions, view.positions), slice(self._jumps, view.jumps)
        )
        self._positions = max(self._positions, view.positions)
        self._jumps = max(self._jumps, view.jumps)
        return _Packed(view, fresh)


class _Packed:
    """It is unpickled as the whole view."""

    def __init__(self, view: GameView, fresh: bool) -> None:
        self._arguments = view, fresh

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, self._arguments


def _unpack(view: GameView, fresh: bool) -> GameView:
    global _copy
    if fresh:
        _copy = view._tree
    else:
        _copy.extend(view._tree)
    view._tree = _copy
    return view
