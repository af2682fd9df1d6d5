"""Plugins' actions, as rows of the table of actions."""

from tui2048.core.board import Direction
from tui2048.core.events import Command, Hint, Jump, KeepPlaying, Move
from tui2048.core.text import Problem, clean, quote
from tui2048.play.actions import Control, Group
from tui2048.play.notices import Notices
from tui2048.play.seat import Report, Seat
from tui2048.plugin.api import GameView
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.guard import guarded, time_limit

ACTION_SECONDS = 3
"""How long a plugin's action may hold up the game."""


def plugin_control(name: str, catalog: Catalog, notices: Notices) -> Control:
    action = catalog.actions[name]
    label = clean(action.label or action.name.capitalize(), 40)

    def perform(seat: Seat) -> Report:
        try:
            with guarded(), time_limit(ACTION_SECONDS):
                answer = _checked(action.run(GameView(seat.game.timeline)))
        except Problem as problem:
            plugin = catalog.owner("action", name).source.name
            notices.add(f"plugin {plugin}: action {name}: {problem}")
            return Report(f"{label} failed.")
        if answer is None or isinstance(answer, str):
            return Report(answer or "")
        report = seat.play(answer)
        if report.refusal:
            return Report(f"{label}: {report.refusal}.")
        return report._replace(narration=f"{label}.\n{report.narration}".strip())

    help = clean(action.help or label, 200)
    return Control(name, tuple(action.keys), label, help, Group.PLUGIN, perform)


def _checked(answer: object) -> Command | str | None:
    match answer:
        case Move(direction):
            return Move(Direction(direction), by="engine")  # It was not the player who chose it.
        case str():
            return clean(answer)
        case Jump() | KeepPlaying() | Hint() | None:
            return answer
    raise Problem(f"expected Move, Jump, KeepPlaying, Hint, text or None, got {quote(answer)}")
