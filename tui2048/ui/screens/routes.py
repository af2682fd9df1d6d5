"""The screens that actions lead to, and what is done with the result of each.

Each whole screen is imported when it is first opened, so that none waits for the others' imports.
"""

from collections.abc import Callable
from typing import Literal, TypeVar, assert_never

from textual.screen import Screen

from tui2048.play.actions import Question, Request, View
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.ui.appearance import Appearance
from tui2048.ui.messages import ThemeChosen
from tui2048.ui.screens.confirm import Confirm
from tui2048.ui.screens.help import HelpScreen
from tui2048.ui.screens.menu import Menu
from tui2048.ui.screens.pickers import (
    ExtensiblePicker,
    GetMore,
    ThemePicker,
    engine_picker,
    variant_picker,
)
from tui2048.ui.screens.table_offer import offer_table

T = TypeVar("T")
Destination = View | Question | Literal[Request.HELP, Request.LEADERBOARD, Request.NAME]


def open_screen(
    destination: Destination,
    origin: Screen[None],
    session: Session,
    seat: Seat,
    appearance: Appearance,
    then: Callable[[str | None], None],
) -> None:
    """`then` is called once the screen has closed, with the action that was chosen there if any."""
    preferences, catalog = session.preferences, session.catalog

    def go(view: View, afterwards: Callable[[str | None], None]) -> None:
        open_screen(view, origin, session, seat, appearance, afterwards)

    def show_chosen_theme() -> None:
        origin.post_message(ThemeChosen(preferences.theme(session.catalog)))

    def finish(result: T | None, use: Callable[[T], object] | None) -> None:
        with session.notices.of_problems():
            if result is not None and use is not None:
                use(result)
        show_chosen_theme()
        then(None)

    def push(screen: Screen[T | None], use: Callable[[T], object] | None = None) -> None:
        origin.app.push_screen(screen, lambda result: finish(result, use))

    def pick(view: View, picker: ExtensiblePicker, use: Callable[[str], object]) -> None:
        def closed(result: str | GetMore | None) -> None:
            if isinstance(result, GetMore):
                show_chosen_theme()
                go(View.PLUGINS, lambda _: go(view, then))  # And back, to choose from them.
            else:
                finish(result, use)

        if "plugins" in session.keymap.controls:
            picker.offer_more()
        origin.app.push_screen(picker, closed)

    def choose_engine(name: str) -> None:
        session.hints.choose(name)
        session.builds.reconsider(seat.variant)
        offer_table(origin, session, seat.variant, lambda: then(None))

    match destination:
        case Question(title, text, on_yes):
            push(Confirm(title, text), lambda yes: on_yes())
        case Request.HELP:
            push(HelpScreen(session.keymap, session.notices.told))
        case Request.LEADERBOARD:
            from tui2048.ui.screens.leaderboard import LeaderboardScreen

            push(LeaderboardScreen(session, seat, appearance), seat.take)
        case Request.NAME:
            from tui2048.ui.screens.name import NameDialog

            origin.app.push_screen(NameDialog(session.venue, over_board=True), then)
        case View.MENU:
            origin.app.push_screen(Menu(session.keymap, seat), then)
        case View.THEMES:
            picker = ThemePicker(catalog, preferences.theme(catalog).name.lower())
            pick(destination, picker, lambda name: preferences.remember(theme=name))
        case View.VARIANTS:
            push(variant_picker(seat), seat.switch_variant)
        case View.PUZZLES:
            from tui2048.ui.screens.puzzles import PuzzlesScreen

            push(PuzzlesScreen(session, appearance))
        case View.ENGINES:
            pick(destination, engine_picker(seat), choose_engine)
        case View.PLUGINS:
            from tui2048.ui.screens.plugins import PluginsScreen

            push(PluginsScreen(session, seat))
        case View.GAMES:
            from tui2048.ui.screens.games import GamesScreen

            push(GamesScreen(session, seat, appearance), seat.take)
        case View.STATISTICS:
            from tui2048.ui.screens.stats import StatsScreen

            push(StatsScreen(session, seat.variant.name, appearance.look.palette))
        case View.REPLAY:
            from tui2048.ui.screens.replay import ReplayScreen

            push(ReplayScreen(seat.game.timeline, session, appearance), seat.take)
        case View.REVIEW:
            from tui2048.ui.screens.review import ReviewScreen

            push(ReviewScreen(seat.game.id, seat.game.timeline, session, appearance), seat.take)
        case View.ANALYSIS:
            from tui2048.ui.screens.analysis_start import open_analysis

            open_analysis(origin, session, seat, appearance, lambda _: then(None))
        case _:
            assert_never(destination)
