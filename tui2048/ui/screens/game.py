"""The screen that the game is played on: what each key and action does."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, assert_never

from textual import events, geometry

from tui2048.core.board import DIRECTIONS, Direction
from tui2048.core.events import Command, Hint
from tui2048.play.actions import NO_RESULT, Control, Group, Outcome, Question, Request, View
from tui2048.play.daily import daily_result
from tui2048.play.seat import Report, Seat
from tui2048.play.session import Session
from tui2048.render.captions import Caption
from tui2048.ui.appearance import Appearance
from tui2048.ui.coach import Coach
from tui2048.ui.input import key_name
from tui2048.ui.moment import Moment
from tui2048.ui.screens.game_view import SceneScreen
from tui2048.ui.timing import off_thread

if TYPE_CHECKING:
    from tui2048.ui.screens.routes import Destination

_SPEEDS = ("slower", "faster")
_WHILE_TOO_SMALL = ("menu", "new", "variants", "games", "help", "quit")
"""The ways to a board that fits. Nothing may be played unseen."""
_LONG_LINE_SECONDS = 5
_WORTH_ASKING = 50
"""Moves."""


class GameScreen(SceneScreen):
    def __init__(
        self, session: Session, seat: Seat, appearance: Appearance, size: geometry.Size
    ) -> None:
        super().__init__(session, seat, appearance, size)
        self.coach = Coach(self, session, seat, self._play, self._show)
        self._said = ""
        self._mounted_at = inf
        self._warned: object = None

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
        elif isinstance(event, events.MouseEvent):
            self._take_mouse(event)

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
        self._draw(
            Moment(
                self._said, coach.advice, coach.thinking, coach.autoplaying, self._hovered, hurried
            )
        )
        if self._scene.layout is None:
            coach.stop()
