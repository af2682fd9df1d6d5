"""Building an engine's table in a process of its own, which can be cancelled at any moment."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter

from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.checked import REPORT_SECONDS, find_engine
from tui2048.engines.table_files import sweep, write_table
from tui2048.engines.worker import PREPARE_SECONDS, Cancelled
from tui2048.plugin.catalog import Catalog
from tui2048.plugin.isolation.process import Process
from tui2048.plugin.tables import Need

_NICENESS = 5
"""Play and hints go on meanwhile, and come first."""


class Builder:
    def __init__(self, catalog: Catalog, need: Need) -> None:
        self.need, self.share, self._cancelled = need, 0.0, False
        self._source = catalog.owner("engine", need.engine.name).source
        self._process = Process()

    def run(self, progress: Callable[[float], None] = lambda share: None) -> None:
        """Wait until the table is in place, or raise `Problem`."""
        process, source, (engine, variant, _, path) = self._process, self._source, self.need
        try:
            process.ask(
                PREPARE_SECONDS, _begin, source.load, source.name, engine.name, variant, path
            )
            while (share := process.ask(PREPARE_SECONDS, _go_on)) is not None:
                self.share = share
                progress(share)
        except (Problem, OSError) as error:
            if self._cancelled:
                raise Cancelled(f"{self.need}: cancelled") from None
            raise Problem(f"{self.need} was not built: {error}") from None
        finally:
            self._end()

    def cancel(self) -> None:
        """From any thread. A pending `run` raises `Cancelled`."""
        self._cancelled = True
        self._end()

    def _end(self) -> None:
        self._process.kill(wait=True)
        sweep(self.need.path.parent)


def _begin(
    load: Callable[[], object], plugin: str, name: str, variant: Variant, path: Path
) -> tuple[Iterator[float], None]:
    os.nice(_NICENESS)
    engine = find_engine(load, plugin, name)
    if not (table := engine.table and engine.table(variant)):
        raise Problem("the engine no longer needs it")
    return write_table(table, path), None


def _go_on(steps: Iterator[float]) -> float | None:
    """Build until it is time to report back. Return the share that is done, or None at the end."""
    until = perf_counter() + REPORT_SECONDS
    return next((share for share in steps if perf_counter() > until), None)
