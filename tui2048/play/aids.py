"""The two aids that stay on: a hint on every move, and a warning before a risky one.

They act only in a game that is assisted. So a switch that is remembered never costs a game its
standing: it waits until the player asks for help there.
"""

from tui2048.core.board import Direction
from tui2048.core.rules import State
from tui2048.storage.settings import Settings


def hints_stay(settings: Settings, state: State) -> bool:
    return settings.auto_hints and state.assisted and not state.halted


def warning(settings: Settings, state: State, direction: Direction) -> str:
    """What to say in place of playing a move, or nothing if it may be played."""
    if not (settings.warnings and state.assisted) or state.halted:
        return ""
    from tui2048.engines.danger import needless_risk, percent  # Late, to keep the start quick.

    if not (risk := needless_risk(state.position.board, direction, state.started.variant)):
        return ""
    way = direction.capitalize()
    return f"{way}: {percent(risk)} risk of losing. Another move is safer. {way} again plays it."


def waiting_lines(settings: Settings, state: State) -> tuple[str, ...]:
    """Ways to say that a switch is on but waits, longest first. Empty if none does."""
    on = ["hints"] * settings.auto_hints + ["warnings"] * settings.warnings
    if not on or state.assisted or state.halted:
        return ()
    aids = " and ".join(on).capitalize()
    return (
        f"{aids} wait, to keep this game unassisted. Hint starts them.",
        f"{aids} wait until you use Hint.",
        f"{on[-1].capitalize()} wait until you use Hint.",
    )
