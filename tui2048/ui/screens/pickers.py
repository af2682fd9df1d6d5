"""Choosing a theme, a variant or an engine, and the menu of everything."""

from collections.abc import Callable

from textual.geometry import Size

from tui2048.core.board import DIRECTIONS
from tui2048.core.text import clean
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.play.words import describe_variant
from tui2048.render.canvas import Line, Span
from tui2048.theme.palette import Depth, Palette
from tui2048.ui.screens.dialogs import Option, Picker
from tui2048.ui.widgets.text import paragraph

_BESIDE_THE_BOARD = 22
_AUTOMATIC = ""


class ThemePicker(Picker):
    """Shows each theme as the cursor reaches it, and keeps to one side so the board is in view."""

    pick_at_once = False
    detail_rows = 4

    def __init__(self, session: Session) -> None:
        options = [
            Option(name, theme.name, detail=clean(theme.description))
            for name, theme in session.catalog.themes.items()
        ]
        super().__init__(
            "Themes", options, self._keep, session.preferences.theme(session.catalog).name.lower()
        )

    def panel_span(self, size: Size) -> tuple[int, int]:
        board_left = size.width // 2 - size.height * 4 // 5
        return max(0, board_left - _BESIDE_THE_BOARD - 2), _BESIDE_THE_BOARD

    def detail(self, width: int, palette: Palette) -> list[Line]:
        if palette.depth in (Depth.NONE, Depth.BASIC):
            return paragraph("Themes show only on a terminal with 256 colours.", width)
        colours = [palette.board, *(palette.tile(2 << step)[0] for step in range(width - 2))]
        swatches = [Span(" ", background=colour) for colour in (*colours, palette.board)]
        return [swatches, *super().detail(width, palette)]

    def moved(self) -> None:
        self.host.wear(self.session.catalog.themes[self.option.name])

    def closed(self) -> None:
        self.host.wear(self.session.preferences.theme(self.session.catalog))

    def _keep(self, name: str) -> None:
        self.session.preferences.remember(theme=name)
        self.host.wear(self.session.preferences.theme(self.session.catalog))


def variant_picker(session: Session, seat: Seat) -> Picker:
    variants = session.catalog.variants

    options = [
        Option(name, variant.name, describe_variant(variant), clean(variant.description))
        for name, variant in variants.items()
    ]
    return Picker("Variants", options, seat.switch_variant, seat.state.started.variant.name.lower())


def engine_picker(session: Session, seat: Seat) -> Picker:
    able = session.catalog.engines_for(seat.state.started.variant)
    automatic = "The strongest engine for each variant."
    options = [Option(_AUTOMATIC, "automatic", able[0].name if able else "none", automatic)]
    options += [
        Option(name, engine.name, "" if engine in able else "not here", clean(engine.description))
        for name, engine in session.catalog.engines.items()
    ]
    return Picker(
        "Hint engines", options, session.hints.choose, session.preferences.settings.engine
    )


class Menu(Picker):
    """Everything that a key can do, for the mouse."""

    def __init__(self, session: Session, seat: Seat, perform: Callable[[str], None]) -> None:
        controls, settings = session.keymap.controls, session.preferences.settings
        hidden = {*DIRECTIONS, "menu"}
        if not seat.state.offers_keep_playing:
            hidden.add("continue")
        if not session.catalog.engines:
            hidden |= {"hint", "autoplay", "slower", "faster", "review", "engines"}
        states = {"animation": f": {'on' if settings.animation else 'off'}"}
        states |= dict.fromkeys(("slower", "faster"), f" (now {settings.autoplay_speed:g}/s)")
        options = [
            Option(name, control.label + states.get(name, ""), control.key)
            for name, control in controls.items()
            if name not in hidden
        ]
        super().__init__("Menu", options, perform)

    def take_key(self, key: str) -> None:
        action = self.session.keymap.actions.get(key)
        if key in self.KEYS or key == "escape" or action is None or action in DIRECTIONS:
            super().take_key(key)
            return
        self.host.back()
        if action != "menu":
            self._on_pick(action)
