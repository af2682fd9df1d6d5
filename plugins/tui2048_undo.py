"""Undo and redo. The setting `limit` is how many undos each game allows.

The game keeps every position that it has reached, and every jump. This plugin only decides where to
jump to, so it stores nothing, and all of it works across restarts.
"""

from functools import partial

from tui2048 import Action, Context, GameView, Jump, hookimpl


def undo(game: GameView, limit: int | None) -> Jump | str | tuple[Jump, str]:
    previous = game.parent(game.position)
    if previous is None:
        return "Nothing to undo."
    if limit is None:
        return Jump(previous)
    left = limit - sum(end == game.parent(start) for start, end in game.jump_history)
    if left <= 0:
        return f"No undos left. The limit is {limit} a game."
    return Jump(previous), f"{left - 1} {'undo' if left == 2 else 'undos'} left."


def redo(game: GameView) -> Jump | str:
    following = game.children(game.position)
    return Jump(following[-1]) if following else "Nothing to redo."


@hookimpl
def tui2048_actions(context: Context) -> list[Action]:
    limit = context.setting("limit", None, valid=_is_count, expected="a whole number from 0 up")
    return [
        Action(name="undo", run=partial(undo, limit=limit), keys=["u"], help="Take back a move"),
        Action(name="redo", run=redo, keys=["r"], help="Bring that move back"),
    ]


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0
