"""`tui2048`, with no command."""

import argparse

from tui2048 import __version__
from tui2048.cli.closing import play_and_close
from tui2048.cli.common import warn
from tui2048.cli.engine_options import engine_named, play_with
from tui2048.cli.fullscreen import has_terminal, run_full_screen
from tui2048.core.rules import Position
from tui2048.core.text import Problem, look_up
from tui2048.core.variant import CLASSIC, Variant
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.plugin import debug
from tui2048.storage.files import naming
from tui2048.storage.paths import Paths


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--new", action="store_true", help="start a new game")
    add("--variant", metavar="NAME", help="play this board size or set of rules")
    add("--seed", metavar="TEXT", help="start the game that this text gives, the same everywhere")
    add("--daily", action="store_true", help="play today's game, the same for everyone")
    add("--from", dest="position", metavar="POSITION", help="start at rows such as '2 2 0/0 4 0'")
    add("--theme", metavar="NAME", help="use these colours for this run")
    add("--engine", metavar="NAME", help="use this hint engine for this run")
    add("--animation", choices=("on", "off"), type=str.lower, help="slide tiles or not; remembered")
    add("--plain", action="store_true", help="play in lines of text, without the full screen")
    add("--no-plugins", action="store_true", help="load no plugins, not even the bundled ones")
    add("--version", action="version", version=f"tui2048 {__version__}")


def run(arguments: argparse.Namespace) -> int:
    paths = Paths.find()
    arguments.plain = arguments.plain or not has_terminal()
    if not arguments.plain:
        debug.use_log(paths.debug_log)
    session = Session(paths, plugins=not arguments.no_plugins)
    return play_and_close(session, lambda: _play(session, arguments))


def _play(session: Session, arguments: argparse.Namespace) -> int:
    try:
        _apply_choices(session, arguments)
        game = _open_game(session, arguments)
        _check_engine(session, arguments, game.state.started.variant)
    except Problem:
        # A plugin that failed to load may be why a name is unknown.
        warn(*session.catalog.problems)
        raise
    if arguments.animation:
        session.preferences.remember(animation=arguments.animation == "on")
    if not arguments.plain:
        return run_full_screen(session, game)
    from tui2048.plain import PlainGame

    session.shelf.outline()  # To learn the bests.
    PlainGame(session, game).run()
    return 0


def _apply_choices(session: Session, arguments: argparse.Namespace) -> None:
    catalog, settings = session.catalog, session.preferences.settings
    if arguments.theme is not None:
        settings.theme = look_up(catalog.themes, arguments.theme, "theme").name.lower()
    if arguments.engine is not None:
        settings.engine = engine_named(catalog, arguments.engine).name.lower()


def _open_game(session: Session, arguments: argparse.Namespace) -> Game:
    shelf, catalog, variant = session.shelf, session.catalog, None
    if arguments.variant is not None:
        variant = look_up(catalog.variants, arguments.variant, "variant")
    fresh = arguments.new or arguments.seed is not None or arguments.position is not None
    if arguments.daily:
        if fresh or variant not in (None, CLASSIC):
            raise Problem("--daily picks the game, so drop --new, --seed, --from and --variant")
        return shelf.daily()
    if arguments.position is not None:
        from tui2048.core.pasted.position import read_position

        with naming("--from"):
            board = read_position(arguments.position, variant.shape if variant else None)
        variant = variant or catalog.variant_for(board.rows, board.cols)
        return shelf.new(variant, arguments.seed, Position(board))
    if arguments.seed is not None:
        return shelf.new(variant or CLASSIC, arguments.seed)
    usual = session.preferences.variant(catalog)
    if fresh:
        return shelf.new(variant or usual)
    return shelf.last(usual) if variant is None else shelf.unfinished(variant)


def _check_engine(session: Session, arguments: argparse.Namespace, variant: Variant) -> None:
    if arguments.engine is not None:
        try:
            session.catalog.engine(arguments.engine, variant)
        except Problem as problem:
            session.notices.add(f"{problem}, so hints come from the strongest one that does")
        else:
            play_with(session, arguments.engine, variant, plain=arguments.plain)
