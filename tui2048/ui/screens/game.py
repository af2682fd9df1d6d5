"""The screen that the game is played on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from textual.geometry import Region, Size

from tui2048.core.board import DIRECTIONS, Motion
from tui2048.core.events import Command
from tui2048.play.actions import Request
from tui2048.play.daily import daily_date, daily_result
from tui2048.play.seat import Report
from tui2048.play.words import plural
from tui2048.ui.coach import Coach
from tui2048.ui.screens.base import Page, Places
from tui2048.ui.screens.game_layout import GameLayout, lay_out
from tui2048.ui.widgets.board import BoardView
from tui2048.ui.widgets.buttons import Button, ButtonColumn, ButtonRow
from tui2048.ui.widgets.dpad import DPad
from tui2048.ui.widgets.outcome import Outcome
from tui2048.ui.widgets.score import Scores, ScoreView
from tui2048.ui.widgets.text import StatusLine

if TYPE_CHECKING:
    from tui2048.engines.hints import Advice

_SPEEDS = ("slower", "faster")
_WHILE_TOO_SMALL = ("menu", "new", "variants", "games", "help", "quit")
"""The ways to a board that fits. Nothing may be played unseen."""


class GameScreen(Page):
    WAY_OUT = "menu"

    def __init__(self) -> None:
        super().__init__()
        self.coach = Coach(self, self.session, lambda: self.seat, self._play, self._update)
        self.score = ScoreView()
        self.status = StatusLine()
        self.board = BoardView(on_swipe=self.perform)
        self.dpad = DPad(on_press=self.perform)
        self.outcome = Outcome(self.perform)
        self.left, self.right = ButtonColumn(self.perform), ButtonColumn(self.perform)
        self.bar = ButtonRow(self.perform)
        self.parts += [self.score, self.status, self.board, self.dpad, self.outcome]
        self.parts += [self.left, self.right, self.bar]
        self._said = ""
        self._arranged_for: object = None

    # Input

    def take_key(self, key: str) -> None:
        self.perform(self.session.keymap.actions.get(key, ""))

    def perform(self, action: str) -> None:
        self._said = ""
        if self.coach.autoplaying and action not in _SPEEDS:
            self.coach.stop()
            if action in (*DIRECTIONS, "autoplay"):
                action = ""  # It was pressed for a board that has since moved on.
        if self.needs is not None and action not in _WHILE_TOO_SMALL:
            action = ""
        control = self.session.keymap.controls.get(action)
        match control.perform(self.seat) if control else Report():
            case Report() as report:
                if not self.coach.autoplaying:
                    self._said = report.said
                self._update(report.motion)
                return
            case Request.HINT:
                self.coach.ask_for_hint()
            case Request.AUTOPLAY:
                self.coach.start_autoplay()
            case _:
                self.coach.stop()
                self.host.go_to(action)
        self._update()

    def _play(self, command: Command) -> None:
        report = self.seat.play(command)
        if report.said:
            self.coach.stop()
            self._said = report.said
        self._update(report.motion)

    # Drawing

    def shown(self) -> None:
        self._update()

    def _update(self, motion: Motion | None = None) -> None:
        """Show the session as it is."""
        state = self.seat.state
        position, variant = state.position, state.started.variant
        self.board.show(position.board, motion)
        subtitle = "daily" if daily_date(state) else variant.name
        scores = Scores(subtitle, position.score, self.seat.best, state.assisted)
        self.score.show(scores, motion.slide.points if motion else 0)
        advice = self.coach.advice
        self.dpad.show_hint(tuple(advice.values) if advice else ())
        self.status.show(*self._status(advice))
        arrangement = variant, state.halted and state, self.coach.autoplaying
        if arrangement != self._arranged_for:
            self._arranged_for = arrangement
            self.fit()
        self.host.show_notices()

    @property
    def _speed(self) -> str:
        speed = self.session.preferences.settings.autoplay_speed
        return f"{speed:g} {'move' if speed == 1 else 'moves'} a second"

    def _status(self, advice: Advice | None) -> tuple[str, ...]:
        """What to say, from the longest way of saying it to the shortest."""
        state = self.seat.state
        if self._said:
            return self._said, self._said.partition(". ")[0]
        if self.coach.autoplaying:
            return f"Autoplay at {self._speed}. Any key stops it.", f"Autoplay: {self._speed}"
        if advice is not None:
            return _hint_lines(advice)
        if self.coach.thinking:
            return ("Thinking…",)
        if state.halted and (result := daily_result(state)):
            return result, "Quit to get your result to paste."
        if state.offers_keep_playing:
            keep, new = (self.session.keymap.controls[name].key for name in ("continue", "new"))
            return (f"Keep playing ({keep}), or start again ({new})?",)
        if state.reached == 1 and state.position.board.top_tile < state.started.variant.goal:
            return (f"Join the tiles to make {state.started.variant.goal}.",)
        return ("",)

    def places(self, size: Size) -> Places | Size:
        state = self.seat.state
        layout = lay_out(state.position.board.rows, state.position.board.cols, size)
        if isinstance(layout, Size):
            return layout
        self.board.use_grid(layout.grid)
        self._offer_buttons(layout)
        places = {self.score: layout.header, self.status: layout.status, self.board: layout.board}
        if (
            state.halted and layout.bar
        ):  # The outcome covers all but Undo, which stays where it was.
            places[self.right] = Region(*layout.right.offset, layout.right.width, 1)
        else:
            places |= {self.left: layout.left, self.right: layout.right}
        if state.halted:
            self._announce(layout)
            return {**places, self.bar: layout.bar, self.outcome: layout.outcome}
        return {**places, self.bar: layout.bar, self.dpad: layout.dpad}

    def _offer_buttons(self, layout: GameLayout) -> None:
        """New Game always keeps well away from the plugins' buttons, one of which is Undo."""
        catalog = self.session.catalog
        added = list(_SPEEDS if self.coach.autoplaying else catalog.actions)  # Bundled ones first.
        advice = ["hint", "autoplay"] if catalog.engines else []
        always = ["menu", "help", "quit"]
        if layout.bar:
            self.left.at_foot = self.right.at_foot = 0
            self.left.show(self._buttons(advice))
            self.right.show(self._buttons(added))
            self.bar.show([b._replace(quiet=False) for b in self._buttons(["new", *always])])
            return
        browse = ["themes", "variants", "games", "stats"]
        self.left.at_foot, self.right.at_foot = len(browse), len(always)
        self.left.show(self._buttons(["new", *browse]))
        self.right.show(self._buttons([*added[:2], *advice, *added[2:], *always]))

    def _buttons(self, names: Iterable[str]) -> list[Button]:
        controls = self.session.keymap.controls
        return [
            Button("autoplay", "Stop", controls[name].key, lit=True)
            if name == "autoplay" and self.coach.autoplaying
            else Button(name, controls[name].label, controls[name].key, quiet=name != "new")
            for name in names
        ]

    def _announce(self, layout: GameLayout) -> None:
        state = self.seat.state
        position = state.position
        won = position.won and not state.continued
        title = " ".join(["You win!"] * won + ["Game over"] * state.over)
        detail = f"Top tile {position.board.top_tile} in {plural(position.moves, 'move')}"
        self.outcome.key_width = layout.dpad.width // 3
        self.outcome.banner_width = layout.right.x - 1 - layout.outcome.x
        self.outcome.announce(title, detail, won=won)
        onward = "continue" if state.offers_keep_playing else "review"
        self.outcome.show([b._replace(quiet=False) for b in self._buttons(["new", onward])])


def _hint_lines(advice: Advice) -> tuple[str, ...]:
    top = advice.values[advice.best]
    others = ", ".join(
        f"{direction} −{_brief(top - value)}"
        for direction, value in advice.values.items()
        if direction != advice.best
    )
    best, reason = f"Best: {advice.best}", advice.reason
    compared = f"{best} ({others or 'the only move'})"
    if reason:
        return f"{compared}. {reason}", f"{best}. {reason}", reason
    return compared, best


def _brief(gap: float) -> str:
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if size <= gap < 1000 * size:
            return f"{gap / size:.3g}{unit}"
    return f"{gap:.3g}"
