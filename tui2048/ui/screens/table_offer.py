"""Asking whether to build an engine's table, at the moment that the engine is first wanted."""

from collections.abc import Callable

from textual.dom import DOMNode

from tui2048.core.variant import Variant
from tui2048.play.actions import Question
from tui2048.play.session import Session
from tui2048.ui.screens.confirm import Confirm

_LATER = "Build Table, in the game's menu, builds it later."
_LATER_SECONDS = 3


def offer_table(
    origin: DOMNode, session: Session, variant: Variant, then: Callable[[], object]
) -> bool:
    """Return whether there was anything to ask. If so, `then` is called after the answer."""
    if (need := session.builds.to_offer(variant)) is None:
        return False

    def answered(yes: bool) -> None:
        then()
        if not yes:
            origin.app.notify(_LATER, timeout=_LATER_SECONDS)

    confirm(origin, session, session.builds.offer(need), answered)
    return True


def confirm(
    origin: DOMNode, session: Session, question: Question, then: Callable[[bool], object]
) -> None:
    def answered(yes: bool | None) -> None:
        if yes:
            with session.notices.of_problems():
                question.on_yes()
        then(bool(yes))

    origin.app.push_screen(Confirm(question.title, question.text), answered)
