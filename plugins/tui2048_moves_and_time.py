"""A panel with the count of moves and the time played.

The time changes with each move. With `tick = true` it also runs between moves, which costs a few
bytes a second while the game is idle.
"""

from tui2048 import Context, GameView, Panel, hookimpl


def show(game: GameView) -> str:
    minutes, seconds = divmod(int(game.elapsed), 60)
    hours, minutes = divmod(minutes, 60)
    time = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"Moves {game.moves}\n{time}"


@hookimpl
def tui2048_panels(context: Context) -> list[Panel]:
    every = 1 if context.setting("tick", False) else None
    return [Panel(name="moves-and-time", show=show, every=every)]
