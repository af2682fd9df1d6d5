"""`tui2048 analyse`"""

from __future__ import annotations

import argparse
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from tui2048.cli.closing import play_and_close
from tui2048.cli.engine_options import add_engine_option, play_with
from tui2048.cli.fullscreen import has_terminal, run_full_screen
from tui2048.core.pasted.position import read_position
from tui2048.core.text import look_up
from tui2048.play.analysis import Analysis
from tui2048.play.session import Session
from tui2048.plugin import debug
from tui2048.storage.paths import Paths

if TYPE_CHECKING:
    from tui2048.ui.appearance import Appearance
    from tui2048.ui.screens.analysis import AnalysisScreen


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("position", nargs="?", metavar="POSITION", help="as for --from (default: an empty board)")
    add("--variant", metavar="NAME", help="default: the first of the position's shape")
    add_engine_option(parser)
    add("--plain", action="store_true", help="read one command a line, without the full screen")


def run(arguments: argparse.Namespace) -> int:
    paths = Paths.find()
    arguments.plain = arguments.plain or not has_terminal()
    if not arguments.plain:
        debug.use_log(paths.debug_log)
    session = Session(paths)
    return play_and_close(session, lambda: _analyse(session, arguments))


def _analyse(session: Session, arguments: argparse.Namespace) -> int:
    analysis = _open(session, arguments)
    if arguments.plain:
        from tui2048.cli.analyse_plain import PlainAnalysis

        PlainAnalysis(session, analysis).run()
        return 0
    status = run_full_screen(session, partial(_screen, analysis))
    if analysis.board.top_tile:
        with suppress(OSError):  # The terminal may have gone.
            print(analysis.board)  # It can be selected here, if the terminal refused to copy it.
    return status


def _open(session: Session, arguments: argparse.Namespace) -> Analysis:
    catalog, variant, board = session.catalog, None, None
    if arguments.variant is not None:
        variant = look_up(catalog.variants, arguments.variant, "variant")
    if arguments.position is not None:
        board = read_position(arguments.position, variant.shape if variant else None)
        variant = variant or catalog.variant_for(board.rows, board.cols)
    variant = variant or session.preferences.variant(catalog)
    if arguments.engine:
        play_with(session, arguments.engine, variant, plain=arguments.plain)
    return Analysis(session, variant, board)


def _screen(analysis: Analysis, session: Session, appearance: Appearance) -> AnalysisScreen:
    from tui2048.ui.screens.analysis import AnalysisScreen

    return AnalysisScreen(analysis, session, appearance)
