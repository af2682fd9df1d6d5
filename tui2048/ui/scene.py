"""What the game screen shows, and where. The first frame draws it too, so it needs no Textual."""

from __future__ import annotations

from typing import NamedTuple

from tui2048.core.board import DIRECTIONS
from tui2048.core.rules import is_retry
from tui2048.play.actions import Group
from tui2048.play.daily import daily_date
from tui2048.play.lesson import Lesson
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.board import BoardPicture
from tui2048.render.buttons import Button, ButtonsPicture, Tone
from tui2048.render.canvas import Picture
from tui2048.render.captions import Banner, Caption
from tui2048.render.dpad import DPadPicture
from tui2048.render.geometry import Area, Size
from tui2048.render.layout import Layout, Plan, lay_out
from tui2048.render.panels import PanelsPicture, fit_panels
from tui2048.render.racks import ButtonGroups, fill_racks
from tui2048.render.score import ScorePicture
from tui2048.ui.moment import Moment
from tui2048.ui.status import ending_of, hint_words, status_line

_RANKS = {
    **dict.fromkeys(("continue", "menu", "slower", "faster"), 0),
    **dict.fromkeys(("copy-result", "new"), 1),
    "undo": 2,
    **dict.fromkeys(("quit", "hint", "review", "top"), 3),
    **dict.fromkeys(("daily", "help"), 4),
    **dict.fromkeys(("redo", "autoplay"), 5),
    **dict.fromkeys(("games", "themes"), 7),
    **dict.fromkeys(("variants", "stats"), 8),
}
"""As room runs out, the buttons of the highest rank go first."""
_PLUGINS_RANK = 6
_SHORT_LABELS = {"daily": "Daily", "copy-result": "Copy", "top": "Top"}


class Scene(NamedTuple):
    parts: dict[str, tuple[Area, Picture]]
    """By the id of the widget that shows each."""
    layout: Layout | None
    """None if the terminal is too small to play in."""
    teaches: bool = False
    """Whether the lesson is in view."""

    def action_at(self, x: int, y: int) -> str | None:
        if self.layout is None:
            return "menu"  # The way to a smaller board, or out.
        for area, picture in self.parts.values():
            if isinstance(picture, ButtonsPicture) and area.holds(x, y):
                return picture.action_at(x - area.x, y - area.y)
        if "dpad" not in self.parts or self.on_board(x, y):
            return None
        return self.layout.cross.nearest(x - self.layout.dpad.x, y - self.layout.dpad.y)

    def on_board(self, x: int, y: int) -> bool:
        return self.layout is not None and self.layout.board.holds(x, y)


def compose_scene(session: Session, seat: Seat, size: Size, moment: Moment) -> Scene:
    state = seat.state
    board = state.position.board
    layout = lay_out(board.rows, board.cols, size)
    if isinstance(layout, Size):
        notice = f"Terminal too small: it needs {layout.width}x{layout.height}. Your game is safe."
        return Scene({"status": (Area(0, 0, *size), Caption((notice, "Too small"), True))}, None)
    ranking = moment.advice.ranking if moment.advice else ()
    ending = ending_of(seat)
    kind = "daily" if daily_date(state) else "retry" if is_retry(state.started) else ""
    score = ScorePicture(
        seat.variant.name, kind, state.position.score, seat.best, state.assisted, not layout.crowded
    )
    parts: dict[str, tuple[Area, Picture]] = {
        "score": (layout.header, score),
        "board": (layout.board, BoardPicture(board, ending, next(iter(ranking), None))),
    }
    if ending:
        parts["banner"] = layout.banner, Banner(ending)
    else:
        hovered = moment.hovered if moment.hovered in DIRECTIONS else ""
        parts["dpad"] = layout.dpad, DPadPicture(layout.cross, ranking, hovered)
    racks = fill_racks(_buttons(session, seat, moment), layout, halted=bool(ending))
    for number, (area, buttons) in enumerate(racks):
        if any(button.action == moment.hovered for button, _ in buttons.places):
            buttons = buttons._replace(hovered=moment.hovered)
        parts[f"rack{number}"] = area, buttons
    hint, chances = hint_words(moment.advice)
    room = layout.panels(halted=bool(ending))
    if chances and layout.tip:
        parts["tip"] = layout.tip, Caption(chances)
    elif chances and room and Caption(chances).lines(room.size):
        parts["tip"], room = (room, Caption(chances)), Area()
    elif chances:
        hint = tuple(form for line in hint for form in (f"{line} {chances[-1]}", line))
    status, teaches = status_line(session, seat, moment, hint), session.lesson.is_due(state)
    if teaches and layout.tip:
        parts["tip"] = layout.tip, Caption(Lesson.WORDS[1:])
    elif teaches := teaches and status is None:
        status = Caption(Lesson.WORDS)
    if not moment.hurried:
        session.watchers.refresh(seat.game)
    rows, rest = fit_panels(session.watchers.panels(), room.size)
    if room:
        parts["panels"] = room, PanelsPicture(rows, layout.plan is not Plan.WIDE)
    spill = PanelsPicture(fit_panels(rest, layout.status.size)[0], centred=True)
    parts["status"] = layout.status, status or spill
    return Scene(parts, layout, teaches)


def _buttons(session: Session, seat: Seat, moment: Moment) -> ButtonGroups:
    controls = session.keymap.controls

    def buttons(*names: str, tone: Tone = Tone.QUIET) -> tuple[Button, ...]:
        rows = (row for row in map(controls.get, names) if row and row.available(seat))
        return tuple(
            Button(row.name, row.label, row.key, rank, tone, _SHORT_LABELS.get(row.name, ""))
            for row in rows
            for rank in [_RANKS.get(row.name, _PLUGINS_RANK)]
        )

    added = buttons(*(name for name, row in controls.items() if row.group is Group.PLUGIN))
    onward: tuple[Button, ...] = ()
    if moment.autoplaying:
        stop = Button("autoplay", "Stop", controls["autoplay"].key, 0, Tone.LIT)
        aids = (*buttons("slower", "faster"), stop)
    elif seat.state.halted:
        aids = added
        next_step = "continue" if seat.state.offers_keep_playing else "review"
        onward = buttons(next_step, "copy-result", tone=Tone.LIT)
    else:
        aids = tuple(sorted(added + buttons("hint", "autoplay"), key=_is_third_party))
    if builder := session.builds.running:
        share = f"{min(builder.share, 0.99):3.0%}"
        aids += (Button("build", f"Building {share}", controls["build"].key, 0, Tone.LIT, share),)
    return ButtonGroups(
        buttons("new", tone=Tone.SOLID) + buttons("daily"),
        onward,
        aids,
        buttons("top", "themes", "variants", "games", "stats"),
        buttons("menu", "help"),
        buttons("quit"),
    )


def _is_third_party(button: Button) -> bool:
    return button.action not in _RANKS
