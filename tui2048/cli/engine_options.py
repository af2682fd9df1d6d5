"""What the commands that run an engine share."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tui2048.cli.common import warn
from tui2048.core.text import Problem, look_up, quote
from tui2048.core.variant import Variant
from tui2048.play.session import Session
from tui2048.plugin.api import HintEngine
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.tables import Need
from tui2048.storage.paths import Paths

Number = TypeVar("Number", int, float)

MAX_MS = 3_600_000


def between(kind: type[Number], low: Number, high: Number) -> Callable[[str], Number]:
    """An argument type: a number from `low` to `high`."""

    def read(text: str) -> Number:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        what = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(
            f"expected a {what} from {low} to {high}, got {quote(text)}"
        )

    return read


def add_engine_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine", metavar="NAME", help="default: the one in the settings, or the strongest"
    )


def open_session() -> Session:
    """Load the settings and the enabled plugins, and report those that fail."""
    session = Session(Paths.find())
    warn(*session.preferences.problems, *session.catalog.problems)
    return session


def engine_named(catalog: Catalog, name: str) -> HintEngine:
    """Whatever the variant. If it is an extra's that is not loaded, say how to get it."""
    try:
        return look_up(catalog.engines, name, "engine")
    except Problem as problem:
        from tui2048.plugin.manage.extras import extras  # Late, to keep the start quick.

        enabled = {plugin.source.name: plugin.enabled for plugin in catalog.plugins}
        for extra in extras().values():
            if name.strip().lower() in extra.engines:
                verb = "install" if enabled.get(extra.name, True) else "enable"
                raise Problem(f"{problem}; `tui2048 plugins {verb} {extra.name}` adds it") from None
        raise


def choose_engine(session: Session, name: str | None, variant: Variant) -> HintEngine:
    """The engine that was named, with any table built, or else the one that the game would use."""
    catalog = session.catalog
    known = catalog.problems
    try:
        if not name:
            mention_table(session, variant)
            return session.hints.engine(variant)
        engine = catalog.engine(engine_named(catalog, name).name, variant)
    finally:
        warn(*(problem for problem in catalog.problems if problem not in known))
    if need := catalog.lacks(engine, variant):
        build_table(catalog, need)
    return engine


def play_with(session: Session, name: str, variant: Variant, *, plain: bool) -> None:
    """Use an engine for this run. The full screen asks before it builds a table."""
    engine = session.catalog.engine(engine_named(session.catalog, name).name, variant)
    session.preferences.settings.engine = engine.name.lower()
    session.builds.reconsider(variant)
    if plain and (need := session.builds.lacking(variant)):
        build_table(session.catalog, need)


def mention_table(session: Session, variant: Variant) -> None:
    if need := session.builds.to_offer(variant):
        warn(f"`--engine {need.engine.name}` builds and uses {need}, which takes {need.cost}")


def build_table(catalog: Catalog, need: Need) -> None:
    """Wait for it, with the cost and the progress on standard error."""
    from tui2048.engines.builder import Builder  # Late, to keep the start quick.

    if not need.built:
        warn(f"building {need}, which takes {need.cost}; Ctrl-C cancels")
        with progress_bar(need.engine.name) as show:
            Builder(catalog, need).run(lambda share: show(int(100 * share), 100, f"{share:.0%}"))


def add_ms_option(parser: argparse.ArgumentParser, default: float) -> None:
    parser.add_argument(
        "--ms",
        type=between(float, 0, MAX_MS),
        default=default,
        help=f"the thinking budget for a move, in milliseconds (default: {default})",
    )


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None, str], None]]:
    """Yield a function of the steps done, all steps and a note. Only a terminal shows the bar."""
    if not sys.stderr.isatty():
        yield lambda done, total, note: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn(title.replace("{", "{{").replace("}", "}}"), markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True, highlight=False),
        refresh_per_second=4,
        transient=True,
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda done, total, note: bar.update(
            task, completed=done, total=total, description=note
        )
