"""The help: notices, how to play, and then the keys."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui2048.play.keymap import Keymap
from tui2048.play.words import RULES, SCORING, TIPS
from tui2048.ui.screens.base import Dialog
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_MOVING = (
    "Move with the arrow keys, click the pad of arrows, or drag across the board. The menu has "
    "every other action."
)


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,?", "back"), ("space", "more")]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, keymap: Keymap, notices: Sequence[str]) -> None:
        super().__init__("Help")
        keys = [
            Content.assemble((f"{' '.join(control.keys) or '(menu)':<11} ", "bold"), control.help)
            for control in keymap.controls.values()
        ]
        self._sections: dict[str, Sequence[str | Content]] = {
            "Notices": [f"· {notice}" for notice in notices],
            "How to play": ["\n\n".join([_MOVING, *RULES])],
            "Scoring": SCORING,
            "Tips": [f"· {tip}" for tip in TIPS],
            "Controls": keys,
        }

    def compose_panel(self) -> ComposeResult:
        sections = (
            Content("\n").join([Content.styled(f" {title} ", "bold $on-accent on $accent"), *lines])
            for title, lines in self._sections.items()
            if lines
        )
        yield VerticalScroll(Static(Content("\n\n").join(sections)))
        yield ButtonRow(ButtonSpec("more", "More", "space"), ButtonSpec("back", "Close", "esc"))

    def action_more(self) -> None:
        text = self.query_one(VerticalScroll)
        at_end = text.scroll_y >= text.max_scroll_y
        text.scroll_to(y=0 if at_end else text.scroll_y + text.size.height - 1, animate=False)
