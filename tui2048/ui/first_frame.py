"""Showing the game while Textual is still being imported.

The frame comes from the pictures that the widgets will show, and the app inherits the wire that
sent it. So the app's own first frame changes no cell, and nothing flickers.
"""

import os
import signal
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from select import select

from tui2048.core.board import Direction
from tui2048.core.events import Move
from tui2048.play.actions import Group
from tui2048.play.aids import warning
from tui2048.play.game import Game
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.render.canvas import Canvas, runs
from tui2048.render.geometry import Size
from tui2048.render.look import Look
from tui2048.terminal.keys import name_of
from tui2048.terminal.modes import ENDING_SIGNALS, ENTER, IN, LEAVE, OUT, Tty, write_without_waiting
from tui2048.terminal.wire import Wire, erases_in_colour
from tui2048.ui.moment import Moment
from tui2048.ui.scene import Scene, compose_scene

_PATIENCE = 0.02
"""Seconds to wait for a terminal to take more of a frame. The app sends the rest."""

_IMPORT_STEPS = (
    "asyncio",
    "rich.console",
    "textual",
    "textual.widget",
    "textual.theme",
    "textual.app",
)


@contextmanager
def taken_terminal(look: Look) -> Iterator[Tty]:
    """From here on, keys are not echoed. However this ends, the terminal goes back."""

    def end(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    for number in ENDING_SIGNALS:
        signal.signal(number, end)
    tty = Tty(Wire(look.palette.depth, look.charset, erases=erases_in_colour(os.environ)))
    try:
        try:
            tty.make_raw()
        except termios.error:
            end(signal.SIGHUP, None)
        yield tty
    finally:
        if tty.entered:
            with suppress(OSError):
                write_without_waiting(LEAVE.encode())
        tty.restore()


def play_while_importing(tty: Tty, session: Session, game: Game, look: Look) -> None:
    """Show the game, and import Textual in steps between which moves are played."""
    seat, size = session.seat(game), Size(*tty.measure())
    scene = compose_scene(session, seat, size, Moment())
    tty.entered = True
    _draw(tty, scene, look, ENTER)
    for module in _IMPORT_STEPS:
        if scene.layout is not None and _play_moves(tty, session, seat):
            _draw(tty, compose_scene(session, seat, size, Moment()), look)
        import_module(module)


def _play_moves(tty: Tty, session: Session, seat: Seat) -> bool:
    """Play the moves that have been typed, up to any other input. Return whether there were any."""
    with suppress(OSError):  # The app will find that the terminal has gone.
        if not tty.typed_ahead and select([IN], [], [], 0)[0]:
            tty.typed_ahead = tty.parser.feed(os.read(IN, 64))
    played = False
    while tty.typed_ahead:
        control = session.keymap.control_of((name_of(tty.typed_ahead[0]) or "").lower())
        if control is None or control.group is not Group.MOVE:
            break
        direction = Direction(control.name)
        if warning(seat.preferences.settings, seat.state, direction):
            break  # The app gives the warning, and takes the answer.
        del tty.typed_ahead[0]
        if said := seat.play(Move(direction)).said:
            session.notices.add(said)
        played = True
    return played


def _draw(tty: Tty, scene: Scene, look: Look, before: str = "") -> None:
    screen = Canvas(Size(*tty.wire.size), look, look.palette.page)
    for area, picture in scene.parts.values():
        screen.paste(area.x, area.y, Canvas.of(picture, area.size, look))
    for y, row in enumerate(screen.rows):
        tty.wire.put(0, y, runs(row))
    tty.unsent += (before + tty.wire.flush()).encode()
    with suppress(OSError):
        while tty.unsent and select([], [OUT], [], _PATIENCE)[1]:
            del tty.unsent[: write_without_waiting(tty.unsent)]
