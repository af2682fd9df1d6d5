"""Plugins' actions, as rows of the table of actions."""

from tui2048.core.text import Problem, clean
from tui2048.play.actions import Control, Group
from tui2048.play.game import now
from tui2048.play.notices import Notices
from tui2048.play.seat import Report, Seat
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.guard import Overdue

ACTION_SECONDS = 3
"""How long a plugin's action may hold up the game."""


def plugin_control(name: str, catalog: Catalog, notices: Notices) -> Control:
    action = catalog.actions[name]
    label = clean(action.label or action.name.capitalize(), 40)
    overdue = False

    def perform(seat: Seat) -> Report:
        nonlocal overdue
        if overdue:  # Or else a held key would hold up the game again and again.
            return Report(f"{label} is off until the next start.")
        try:
            command, lines = catalog.act(name, seat.game.view(now()), ACTION_SECONDS)
        except Problem as problem:
            overdue = isinstance(problem, Overdue)
            plugin = catalog.owner("action", name).source.name
            notices.add(f"plugin {plugin}: action {name}: {problem}")
            return Report(f"{label} failed.")
        seat.watchers.look_again()
        if command is None:
            return Report("".join(lines))
        report = seat.play(command)
        if report.refusal:
            return Report(f"{label}: {report.refusal}.")
        if report.said:  # It was not played.
            return report
        return report._replace(
            said="".join(lines), narration=f"{label}.\n{report.narration}".strip()
        )

    help = clean(action.help or label, 200)
    return Control(name, tuple(action.keys), label, help, Group.PLUGIN, perform)
