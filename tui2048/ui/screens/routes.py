"""The screens that actions lead to, and what is done with the result of each."""

from collections.abc import Callable
from typing import Literal, TypeVar, assert_never

from textual.screen import Screen

from tui2048.play.actions import Question, Request, View
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.ui.appearance import Appearance
from tui2048.ui.messages import ThemeChosen
from tui2048.ui.screens.confirm import Confirm
from tui2048.ui.screens.games import GamesScreen
from tui2048.ui.screens.help import HelpScreen
from tui2048.ui.screens.pickers import GET_MORE, Menu, ThemePicker, engine_picker, variant_picker
from tui2048.ui.screens.replay import ReplayScreen
from tui2048.ui.screens.stats import StatsScreen

T = TypeVar("T")


def open_screen(
    destination: View | Question | Literal[Request.HELP],
    origin: Screen[None],
    session: Session,
    seat: Seat,
    appearance: Appearance,
    then: Callable[[str], None],
) -> None:
    """`then` is called once the screen has closed, with an action to perform which may be empty."""
    preferences, catalog = session.preferences, session.catalog

    def go(view: View, afterwards: Callable[[str], None]) -> None:
        open_screen(view, origin, session, seat, appearance, afterwards)

    def push(screen: Screen[T | None], use: Callable[[T], object] | None = None) -> None:
        def closed(result: T | None) -> None:
            if result == GET_MORE and isinstance(destination, View):
                origin.post_message(ThemeChosen(preferences.theme(catalog)))
                go(View.PLUGINS, lambda _: go(destination, then))  # And back, to choose from them.
                return
            with session.notices.of_problems():
                if result is not None and use is not None:
                    use(result)
            origin.post_message(ThemeChosen(preferences.theme(session.catalog)))
            then(result if isinstance(screen, Menu) and isinstance(result, str) else "")

        origin.app.push_screen(screen, closed)

    match destination:
        case Question(title, text, on_yes):
            push(Confirm(title, text), lambda yes: on_yes())
        case Request.HELP:
            push(HelpScreen(session.keymap, session.notices.told))
        case View.MENU:
            push(Menu(session.keymap, seat))
        case View.THEMES:
            picker = ThemePicker(catalog, preferences.theme(catalog).name.lower())
            push(picker, lambda name: preferences.remember(theme=name))
        case View.VARIANTS:
            push(variant_picker(seat), seat.switch_variant)
        case View.ENGINES:
            push(engine_picker(seat), session.hints.choose)
        case View.PLUGINS:
            from tui2048.ui.screens.plugins import PluginsScreen  # Late: it brings the installer.

            push(PluginsScreen(session, seat))
        case View.GAMES:
            push(GamesScreen(session, seat, appearance), seat.take)
        case View.STATISTICS:
            push(StatsScreen(session, seat.variant.name, appearance.look.palette))
        case View.REPLAY:
            push(ReplayScreen(seat.game.timeline, session, appearance), seat.take)
        case View.REVIEW:
            from tui2048.ui.screens.review import ReviewScreen  # Late, as it brings in the engines.

            push(ReviewScreen(seat.game.timeline, session, appearance), seat.take)
        case _:
            assert_never(destination)
