"""The help: notices, controls, rules, scoring and tips."""

from collections.abc import Sequence

from tui2048.play.session import Session
from tui2048.play.words import RULES, SCORING, TIPS
from tui2048.render.canvas import Line, Span, pad
from tui2048.theme.palette import Palette
from tui2048.ui.screens.dialogs import Reading
from tui2048.ui.widgets.text import paragraph

_COLUMN = 35
_MOUSE = "With the mouse, click the D-pad or drag across the board. The menu has every action."


def help_dialog(session: Session, notices: Sequence[str]) -> Reading:
    def write(width: int, palette: Palette) -> list[Line]:
        sections = {
            "Notices": [line for text in notices for line in paragraph(text, width, "· ")],
            "Controls": [*_controls(session, width), *paragraph(_MOUSE, width)],
            "Rules": [line for text in RULES for line in paragraph(text, width)],
            "Scoring": [line for text in SCORING for line in paragraph(text, width)],
            "Tips": [line for text in TIPS for line in paragraph(text, width, "· ")],
        }
        lines: list[Line] = []
        for heading, body in sections.items():
            if body:
                lines += [[Span(f" {heading} ", background=palette.accent, bold=True)], *body, []]
        return lines[:-1]

    return Reading("Help", write, width=78)


def _controls(session: Session, width: int) -> list[Line]:
    """The keys in force, in as many columns as fit."""
    rows: list[Line] = []
    for control in session.keymap.controls.values():
        keys = " ".join(control.keys) or "(menu)"
        rest = max(0, min(width, _COLUMN) - max(12, len(keys) + 1))
        lines = paragraph(control.help, max(12, rest))
        for index, (text, *_) in enumerate(lines):
            lead = f"{keys if index == 0 else '':<11} "
            rows.append([Span(lead, bold=True), Span(pad(text.text, rest))])
    if width < 2 * _COLUMN + 2:
        return rows
    half = (len(rows) + 1) // 2
    left, right = rows[:half], [*rows[half:], []]
    return [[*one, Span("  "), *other] for one, other in zip(left, right, strict=False)]
