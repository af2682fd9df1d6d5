"""The table of the game's actions. Keys, buttons, the menu, help and plain mode all follow it."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from tui2048.core.board import Direction
from tui2048.core.events import Hint, KeepPlaying
from tui2048.play.aids import hints_stay
from tui2048.play.daily import daily_result
from tui2048.play.seat import Report, Seat
from tui2048.play.words import describe_speed
from tui2048.plugin.catalog import RESERVED_ACTIONS
from tui2048.storage.settings import AUTOPLAY_SPEEDS

NO_RESULT = "Only a daily game that is won or over has a result."


class Group(Enum):
    """In the order that help and the menu list them."""

    MOVE = "Move"
    PLUGIN = "Game"
    ADVICE = "Advice"
    PLAY = "Play"
    HISTORY = "History"
    SETTINGS = "Settings"
    APP = "More"


class Request(Enum):
    """Something that the app and plain mode each do in their own way."""

    HINT = auto()
    AUTOPLAY = auto()
    BUILD = auto()
    COPY_RESULT = auto()
    LEADERBOARD = auto()
    NAME = auto()
    HELP = auto()
    QUIT = auto()


class View(Enum):
    """A screen of the app."""

    MENU = auto()
    THEMES = auto()
    VARIANTS = auto()
    PUZZLES = auto()
    ENGINES = auto()
    PLUGINS = auto()
    GAMES = auto()
    STATISTICS = auto()
    REPLAY = auto()
    REVIEW = auto()
    ANALYSIS = auto()


class Question(NamedTuple):
    """Something to do only if the player says yes."""

    title: str
    text: str
    on_yes: Callable[[], Report]


Outcome = Report | Question | Request | View


class Control(NamedTuple):
    """One action, the game's or a plugin's."""

    name: str
    keys: tuple[str, ...]
    label: str
    help: str
    group: Group
    handler: Callable[[Seat], Outcome] | Request | View
    available: Callable[[Seat], bool] = lambda seat: True
    """Whether to offer it now. Its key still works, and says why it cannot be done."""
    switch: str = ""
    """The setting that it turns on and off, if any."""

    @property
    def key(self) -> str:
        """The key to show on its button."""
        return self.keys[0] if self.keys else ""

    def perform(self, seat: Seat) -> Outcome:
        return self.handler(seat) if callable(self.handler) else self.handler


def _slide(direction: Direction, *keys: str) -> Control:
    def move(seat: Seat) -> Report:
        return seat.steer(direction)

    name = direction.value
    return Control(name, (name, *keys), name.capitalize(), f"Slide {name}", Group.MOVE, move)


def _keep_playing(seat: Seat) -> Report:
    return seat.play(KeepPlaying())


def _new_game(seat: Seat) -> Outcome:
    if seat.game.under_way:
        return Question("New Game", "Start a new game? This one is kept.", seat.start_again)
    return seat.start_again()


def _daily(seat: Seat) -> Report:
    return seat.take(seat.shelf.daily(), "The daily game.")


def _change_speed(seat: Seat, *, faster: bool) -> Report:
    speed = seat.preferences.settings.autoplay_speed
    if faster:
        speed = next((step for step in AUTOPLAY_SPEEDS if step > speed), speed)
    else:
        speed = next((step for step in reversed(AUTOPLAY_SPEEDS) if step < speed), speed)
    seat.preferences.remember(autoplay_speed=speed)
    return Report(f"Autoplay speed: {describe_speed(speed)}.")


def _switch_animation(seat: Seat) -> Report:
    animation = not seat.preferences.settings.animation
    seat.preferences.remember(animation=animation)
    return Report(f"Animation is {'on' if animation else 'off'}.")


def _aid(name: str, label: str, help: str, available: Callable[[Seat], bool]) -> Control:
    """A switch for help that stays on. It has no key, as a plugin may be using any free one."""
    setting = name.replace("-", "_")

    def turn_on(seat: Seat) -> Report:
        seat.preferences.remember(**{setting: True})
        marks = not (seat.state.assisted or seat.state.halted)
        report = seat.play(Hint()) if marks else Report()
        if report.said or hints_stay(seat.preferences.settings, seat.state):
            return report._replace(narration=f"{label}: on.")  # The line is for the hint.
        return report._replace(said=f"{label}: on.")

    def switch(seat: Seat) -> Outcome:
        if getattr(seat.preferences.settings, setting):
            seat.preferences.remember(**{setting: False})
            return Report(f"{label}: off.")
        if seat.state.assisted or seat.state.halted:
            return turn_on(seat)
        return Question(label, "Turn them on? This game becomes assisted.", partial(turn_on, seat))

    return Control(name, (), label, help, Group.ADVICE, switch, available, setting)


def _has_engine(seat: Seat) -> bool:
    return bool(seat.catalog.engines)


def _lacks_table(seat: Seat) -> bool:
    return seat.catalog.awaited(seat.preferences.settings.engine, seat.variant) is not None


def _has_result(seat: Seat) -> bool:
    return daily_result(seat.state) is not None


def _has_won(seat: Seat) -> bool:
    return seat.state.offers_keep_playing


_slower, _faster = (partial(_change_speed, faster=faster) for faster in (False, True))

# fmt: off
_TABLE = (
    _slide(Direction.UP, "w", "k", "8"),
    _slide(Direction.LEFT, "a", "h", "4"),
    _slide(Direction.DOWN, "s", "j", "2"),
    _slide(Direction.RIGHT, "d", "l", "6"),
    Control("hint", ("i",), "Hint", "Show the best move", Group.ADVICE, Request.HINT, _has_engine),
    _aid("auto-hints", "Auto Hints", "Leave hints on, or turn them off", _has_engine),
    _aid("warnings", "Warnings", "Warn before a risky move, or stop", lambda seat: True),
    Control("autoplay", ("p",), "Autoplay", "Let the engine play",
            Group.ADVICE, Request.AUTOPLAY, _has_engine),
    Control("slower", ("-",), "Slower", "Slow autoplay down", Group.ADVICE, _slower, _has_engine),
    Control("faster", ("+", "="), "Faster", "Speed autoplay up",
            Group.ADVICE, _faster, _has_engine),
    Control("build", (), "Build Table", "Build an engine's table, or stop",
            Group.ADVICE, Request.BUILD, _lacks_table),
    Control("analyse", (), "Analysis Board", "Try moves in any position",
            Group.ADVICE, View.ANALYSIS),
    Control("continue", ("c", "enter"), "Keep Playing", "Play on after a win",
            Group.PLAY, _keep_playing, _has_won),
    Control("new", ("n",), "New Game", "Start a new game", Group.PLAY, _new_game),
    Control("daily", ("!",), "Daily Game", "Play the daily game", Group.PLAY, _daily),
    Control("copy-result", (), "Copy Result", "Copy the daily game's result",
            Group.PLAY, Request.COPY_RESULT, _has_result),
    Control("puzzles", (), "Puzzles", "Find the best move", Group.PLAY, View.PUZZLES),
    Control("variants", ("v",), "Variants", "Choose size and rules", Group.PLAY, View.VARIANTS),
    Control("top", ("o",), "Leaderboard", "See the leaderboard",
            Group.HISTORY, Request.LEADERBOARD),
    Control("games", ("g",), "Games", "Browse your games", Group.HISTORY, View.GAMES),
    Control("stats", ("x",), "Statistics", "See your statistics", Group.HISTORY, View.STATISTICS),
    Control("replay", ("b",), "Replay", "Replay this game", Group.HISTORY, View.REPLAY),
    Control("review", ("z",), "Review", "Grade your moves",
            Group.HISTORY, View.REVIEW, _has_engine),
    Control("themes", ("t",), "Themes", "Choose the colours", Group.SETTINGS, View.THEMES),
    Control("engines", ("e",), "Engines", "Choose the hint engine",
            Group.SETTINGS, View.ENGINES, _has_engine),
    Control("plugins", (), "Plugins", "Add themes and more", Group.SETTINGS, View.PLUGINS),
    Control("name", (), "Your Name", "Choose your name on the leaderboard",
            Group.SETTINGS, Request.NAME),
    Control("animation", ("f",), "Animation", "Animation on or off",
            Group.SETTINGS, _switch_animation, switch="animation"),
    Control("menu", ("m",), "Menu", "Open the menu", Group.APP, View.MENU),
    Control("help", ("?",), "Help", "Show this help", Group.APP, Request.HELP),
    Control("quit", ("q", "ctrl+c"), "Quit", "Leave the game", Group.APP, Request.QUIT),
)
# fmt: on

CONTROLS = {control.name: control for control in _TABLE}


def all_controls(added: Sequence[Control], absent: Collection[str]) -> dict[str, Control]:
    """The game's actions and the plugins', by the word for each in keys.toml and plain mode.

    A row that is not reserved may be newer than a plugin, and so gives up its word and its keys
    to it. It never gives up its `name`, which is what code finds it by.
    """
    words, keys = {row.name for row in added}, {key for row in added for key in row.keys}
    controls = {}
    own = {name: row for name, row in CONTROLS.items() if name not in absent}
    for name, row in own.items():
        if name not in RESERVED_ACTIONS:
            row = row._replace(keys=tuple(key for key in row.keys if key not in keys))
        controls[f"game-{name}" if name in words else name] = row
    for row in added:
        name = f"{row.name} (plugin)" if row.name in CONTROLS else row.name
        controls[row.name] = row._replace(name=name)
    return controls
