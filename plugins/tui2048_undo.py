"""Undo and redo, without limit.

The game keeps every position that it has reached. This plugin only decides which one to jump to,
so it stores nothing, and both work across restarts.
"""

from tui2048 import Action, GameView, Jump, hookimpl


def undo(game: GameView) -> Jump | str:
    previous = game.parent(game.position)
    return "Nothing to undo." if previous is None else Jump(previous)


def redo(game: GameView) -> Jump | str:
    following = game.children(game.position)
    return Jump(following[-1]) if following else "Nothing to redo."


@hookimpl
def tui2048_actions() -> list[Action]:
    return [
        Action(name="undo", run=undo, keys=["u"], help="Take back a move"),
        Action(name="redo", run=redo, keys=["r"], help="Bring that move back"),
    ]
