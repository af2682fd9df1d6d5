"""Achievements: an observer awards them, a panel counts them and an action lists them."""

from contextlib import suppress

from tui2048 import Action, Context, Event, GameView, Moved, Observer, Panel, hookimpl
from tui2048_achievements.feats import FEATS, Feat

_NEXT_SHOWN = 3


class Cabinet:
    """One file for each that is earned, so that two terminals cannot write over each other."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def award(self, game: GameView, event: Event) -> str | None:
        if not isinstance(event, Moved) or game.assisted or game.imported:
            return None
        slide = game.board_at(game.parent(game.position) or 0).slide(event.direction)
        new = [feat for feat in FEATS if feat.is_done(game, slide) and self._add(feat, game)]
        if len(new) == 1:
            return f"Achievement: {new[0].name}. {new[0].task.capitalize()}: done!"
        return f"Achievements: {', '.join(feat.name for feat in new)}." if new else None

    def count(self, game: GameView) -> str | None:
        earned = len(self._earned())
        return f"✦ {earned}/{len(FEATS)}" if earned else None

    def describe(self, game: GameView) -> str:
        earned = self._earned()
        coming = [f"{feat.name} ({feat.task})" for feat in FEATS if feat not in earned]
        names = ", ".join(feat.name for feat in earned)
        parts = [f"Earned {len(earned)} of {len(FEATS)}{': ' if earned else ''}{names}."]
        if coming:
            parts.append(f"Next: {', '.join(coming[:_NEXT_SHOWN])}.")
            if game.assisted or game.imported:
                parts.append(f"An {'imported' if game.imported else 'assisted'} game earns none.")
        return " ".join(parts)

    def _earned(self) -> list[Feat]:
        files = {file.name for file in self._context.data_folder.iterdir()}
        return [feat for feat in FEATS if _file_name(feat) in files]

    def _add(self, feat: Feat, game: GameView) -> bool:
        path = self._context.data_folder / _file_name(feat)
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(f"game {game.id}, move {game.moves}\n")
            return True
        return False


def _file_name(feat: Feat) -> str:
    return f"{feat.name.lower().replace(' ', '-')}.txt"


@hookimpl
def tui2048_observers(context: Context) -> list[Observer]:
    return [Observer(name="achievements", on_event=Cabinet(context).award)]


@hookimpl
def tui2048_panels(context: Context) -> list[Panel]:
    return [Panel(name="achievements", show=Cabinet(context).count)]


@hookimpl
def tui2048_actions(context: Context) -> list[Action]:
    run = Cabinet(context).describe
    return [Action(name="achievements", run=run, keys=["*"], help="See what you have earned")]
