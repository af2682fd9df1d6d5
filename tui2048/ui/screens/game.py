"""The screen that the game is played on."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, assert_never

from textual import events, geometry
from textual.app import ComposeResult
from textual.errors import NoWidget
from textual.geometry import Offset, Region
from textual.layout import Layout
from textual.strip import Strip

from tui2048.core.board import DIRECTIONS, Direction
from tui2048.core.events import Command, Hint
from tui2048.play.actions import NO_RESULT, Control, Group, Outcome, Question, Request, View
from tui2048.play.daily import daily_result
from tui2048.play.seat import Report, Seat
from tui2048.play.session import Session
from tui2048.render.captions import Caption
from tui2048.render.geometry import Size
from tui2048.render.racks import MAX_RACKS
from tui2048.ui.appearance import Appearance
from tui2048.ui.coach import Coach
from tui2048.ui.driver.screen import OneFrameScreen
from tui2048.ui.input import key_name, swipe
from tui2048.ui.placement import Placement
from tui2048.ui.scene import Moment, compose_scene
from tui2048.ui.timing import Delay, off_thread
from tui2048.ui.widgets.game import BoardView, DPad, ScoreView
from tui2048.ui.widgets.painted import Painted, blank_lines

if TYPE_CHECKING:
    from tui2048.ui.screens.routes import Destination

_SPEEDS = ("slower", "faster")
_WHILE_TOO_SMALL = ("menu", "new", "variants", "games", "help", "quit")
"""The ways to a board that fits. Nothing may be played unseen."""
_LONG_LINE_SECONDS = 5
_WORTH_ASKING = 50
"""Moves."""


class GameScreen(OneFrameScreen[None]):
    """Its geometry is known at once, so a click needs no layout pass to find its mark."""

    AUTO_FOCUS = ""

    def __init__(
        self, session: Session, seat: Seat, appearance: Appearance, size: geometry.Size
    ) -> None:
        super().__init__()
        self._session, self.seat, self._appearance = session, seat, appearance
        self.coach = Coach(self, session, seat, self._play, self._show)
        self.board, self.score = BoardView(appearance, "board"), ScoreView(appearance, "score")
        self.dpad = DPad(appearance, "dpad")
        others = ("status", "banner", "tip", "panels", *(f"rack{n}" for n in range(MAX_RACKS)))
        self._parts: list[Painted[Any]] = [self.score, self.board, self.dpad]
        self._parts += [Painted(appearance, id) for id in others]
        self._placement, self._room = Placement(), Size(*size)
        self._said = self._hovered = ""
        self._next_change = Delay(self)
        self._mounted_at = inf
        self._warned: object = None
        self._held: Offset | None = None
        self._scene = compose_scene(session, seat, self._room, Moment())

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        self._show()
        yield from self._parts

    def on_mount(self, event: events.Mount) -> None:
        self._session.watchers.on_change = lambda: self.call_later(self._show)
        self._mounted_at = event.time
        self._show()
        self._keep_up()
        if not self.seat.shelf.glance().representative:
            self.run_worker(self._learn_bests())
        if self._session.venue.asks_name() and self.seat.state.reached == 1:
            self._open(Request.NAME)

    def on_unmount(self) -> None:
        self._session.watchers.on_change = lambda: None

    async def _learn_bests(self) -> None:
        await off_thread(self.seat.shelf.listing)
        self._show()

    def on_resize(self, event: events.Resize) -> None:
        self._room = Size(*event.size)
        self._show()

    def on_screen_resume(self) -> None:
        self._room = Size(*self.app.size)
        self._show()

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent):
            self.take_input(event)
        else:
            await super().on_event(event)

    def take_input(self, event: events.InputEvent) -> None:
        """The app calls this directly, ahead of Textual's queues."""
        if isinstance(event, events.Key):
            key = key_name(event)
            control = self._session.keymap.control_of(key)
            unaware = event.time < self._mounted_at and self.seat.warned
            if unaware and control and control.group is Group.MOVE:
                return  # It was typed during the start, so it is no answer to the warning.
            if control is None and not key.isascii():
                self._tell(Report(f"No action has the key {key}. The arrow keys always move."))
            else:
                self.perform(control.name if control else None)
        elif isinstance(event, events.MouseDown):
            self._press(event.screen_offset)
        elif isinstance(event, events.MouseUp) and self._held is not None:
            start, self._held = self._held, None
            self._release(start, event.screen_offset)
        elif isinstance(event, events.MouseMove) and not event.button:
            self._hovered = self._scene.action_at(*event.screen_offset) or ""
            self._show()

    def meaning_at(self, at: Offset) -> str | None:
        """What a click here would do. The keys of the D-pad all count as one."""
        action = self._action_at(at)
        return "move" if action in DIRECTIONS else action

    def _action_at(self, at: Offset) -> str | None:
        try:
            on_notice = not isinstance(self.get_widget_at(*at)[0], Painted | GameScreen)
        except NoWidget:
            on_notice = False
        return "help" if on_notice else self._scene.action_at(*at)

    def _press(self, at: Offset) -> None:
        """The D-pad plays as the mouse button goes down, so that clicks count at any speed."""
        action, self._held = self._action_at(at), at
        if action in DIRECTIONS:
            self._held = None
            self.perform(action)
            self.dpad.flash(DIRECTIONS[action])

    def _release(self, start: Offset, end: Offset) -> None:
        if action := self._action_at(start):
            if action == self._action_at(end):
                self.perform(action)
        elif self._scene.on_board(*start) and (direction := swipe(start, end)):
            self.perform(direction)

    # Actions

    def perform(self, action: str | None) -> None:
        """Do what a key or a button stands for. Without an action it only stops autoplay."""
        control = self._session.keymap.controls.get(action) if action else None
        if self.coach.autoplaying and action not in _SPEEDS:
            self.coach.stop()
            if action in (*DIRECTIONS, "autoplay"):
                control = None  # It was pressed for a board that has since moved on.
        if control is None or (self._scene.layout is None and action not in _WHILE_TOO_SMALL):
            self._tell(Report())
            return
        with self._session.notices.of_problems():
            self._follow(control, self._warn_of_assist(control) or control.perform(self.seat))

    def _warn_of_assist(self, control: Control) -> Report | None:
        """What to say in place of a first assist, if there has been no room for the lesson,
        or if it would cost a long game its place on a leaderboard."""
        lesson, state = self._session.lesson, self.seat.state
        assists = control.handler in (Request.HINT, Request.AUTOPLAY)
        assists |= control.name == "undo" and state.reached > 1
        at_stake = (
            assists and state.position.moves >= _WORTH_ASKING and self._warned != self.seat.here
        )
        if at_stake and self._session.venue.is_ranked(state):
            self._warned = self.seat.here
            return Report(f"{control.label} ends this game's ranking. Ask again to go ahead.")
        if not assists or lesson.shown or not lesson.is_due(state):
            return None
        lesson.note_shown()
        return Report(f"{control.label} makes the game assisted. Ask again to go ahead.")

    def _follow(self, control: Control, outcome: Outcome) -> None:
        match outcome:
            case Request.HINT | Request.AUTOPLAY if self._offers_table(control):
                pass
            case Report():
                self._tell(outcome)
                if outcome.refusal and control.group is Group.MOVE and not self.seat.state.halted:
                    self.board.block(Direction(control.name))
                return
            case Request.HINT:
                self.coach.ask_for_hint()
            case Request.AUTOPLAY:
                self.coach.start_autoplay()
            case Request.BUILD:
                self._follow(control, self._session.builds.ask(self.seat.variant))
                return
            case Request.COPY_RESULT:
                self._tell(self._copy_result())
                return
            case Request.QUIT:
                self.app.exit()
            case Request.HELP | Request.LEADERBOARD | Request.NAME | View() | Question():
                self.app.clear_notifications()
                self._open(outcome)
            case _:
                assert_never(outcome)
        self._tell(Report())

    def _offers_table(self, control: Control) -> bool:
        """Ask about a table that the engine lacks, if that is due, and then do the action."""
        from tui2048.ui.screens.table_offer import offer_table  # Late, to keep the start quick.

        return not self.seat.state.halted and offer_table(
            self, self._session, self.seat.variant, lambda: self.perform(control.name)
        )

    def _copy_result(self) -> Report:
        if (result := daily_result(self.seat.state)) is None:
            return Report(NO_RESULT)
        self.app.copy_to_clipboard(result)
        return Report("Copied, if the terminal allows it.")

    def _open(self, destination: Destination) -> None:
        from tui2048.ui.screens.routes import open_screen  # Late, to keep the start quick.

        def resume(action: str | None) -> None:
            self._show()
            self.perform(action)

        self.coach.stop()
        self._hovered = ""
        open_screen(destination, self, self._session, self.seat, self._appearance, resume)

    def _play(self, command: Command) -> None:
        report = self.seat.play(command)
        if report.said:
            self.coach.stop()
        elif isinstance(command, Hint):  # One that was not asked for must not hide a warning.
            self._show()
            self.draw_soon()
            return
        self._tell(report)

    def _keep_up(self) -> None:
        if self._scene.layout and self.app.screen is self:
            self.coach.keep_up()

    # Drawing

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self._appearance.look, crop)

    def _tell(self, report: Report) -> None:
        self._said = "" if self.coach.autoplaying else report.said
        if report.motion is not None:
            self._session.lesson.note_move()
        self._show(hurried=report.motion is not None)
        if report.motion is not None:
            self.board.slide(report.motion)
            self.score.gain(report.motion.slide.points)
        if self._said and Caption((self._said,)).lines(self._scene.parts["status"][0].size) is None:
            self.notify(self._said, markup=False, timeout=_LONG_LINE_SECONDS)
        self.draw_soon()
        self._keep_up()

    def _show(self, *, hurried: bool = False) -> None:
        coach = self.coach
        coach.follow_build()
        moment = Moment(
            self._said, coach.advice, coach.thinking, coach.autoplaying, self._hovered, hurried
        )
        self._scene = scene = compose_scene(self._session, self.seat, self._room, moment)
        if scene.layout is None:
            coach.stop()
        if scene.teaches:
            self._session.lesson.note_shown()
        for part in self._parts:
            if part.id in scene.parts:
                part.show(scene.parts[part.id][1])
        seconds = self._session.watchers.seconds_to_next_change(self.seat.game)
        if scene.layout and seconds is not None:
            self._next_change.start(seconds, self._show)
        if self._placement.move({id: area for id, (area, _) in scene.parts.items()}):
            self.board.refresh(layout=True)
            self.refresh()  # Textual misses a move if anything looks a widget up before the layout.
