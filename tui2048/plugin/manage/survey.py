"""Loading the plugins in another process, so that one that hangs or dies can be named."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Collection
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tui2048.core.text import Problem, quote
from tui2048.plugin.catalog import Catalog, Plugin
from tui2048.plugin.manage.python import running
from tui2048.plugin.sources import Source, find_sources, refuse, sources_at
from tui2048.storage.paths import Paths

TIME_LIMIT = "TUI2048_LOAD_SECONDS"
"""The environment variable that says how long loading may take."""


class Swap(NamedTuple):
    """A plugin to try in place of whatever is at `destination`."""

    staged: Path
    destination: Path


def survey(
    disabled: Collection[str], own_actions: Collection[str], swap: Swap | None = None
) -> list[Plugin]:
    """Load every plugin as a game would, and return what came of it."""
    sources = _line_up(swap)
    fatal: dict[str, str] = {}
    while True:
        with TemporaryDirectory() as scratch:
            report = Path(scratch, "report.json")
            request = json.dumps(
                [report, list(disabled), list(own_actions), swap, fatal], default=str
            )
            ending = _run(request, Path(scratch))
            found = json.loads(report.read_text()) if report.exists() else None
        if isinstance(found, list) and len(found) == len(sources):
            return [
                Plugin(source, enabled, [(kind, name) for kind, name in provides], errors)
                for source, (enabled, provides, errors) in zip(sources, found, strict=True)
            ]
        if not isinstance(found, str) or found in fatal:
            raise Problem(f"could not check the plugins: the check {ending}")
        fatal[found] = f"loading it {ending}"


def _line_up(swap: Swap | None) -> list[Source]:
    sources = find_sources(Paths.find())
    if swap is None:
        return sources
    # Last, so that if two want one name it is the newcomer that is refused.
    return [source for source in sources if source.path != swap.destination] + sources_at(
        swap.staged
    )


def _run(request: str, scratch: Path) -> str:
    """Run `_report`, and return what to say if it did not get to its end."""
    written = os.environ.get(TIME_LIMIT) or "20"
    if not written.isdecimal():
        raise Problem(f"{TIME_LIMIT}: expected a whole number, got {quote(written)}")
    with running(
        "-B", "-m", __name__, request, scratch=scratch, stdout=subprocess.DEVNULL
    ) as child:
        try:
            return f"ended the process with status {child.wait(int(written))}"
        except subprocess.TimeoutExpired:
            return f"took over {written} s ({TIME_LIMIT} sets the limit)"


def _report(
    file: str,
    disabled: list[str],
    own_actions: list[str],
    swap: list[str] | None,
    fatal: dict[str, str],
) -> None:
    """Keep in `file` the plugin that is being loaded, and in the end the results of them all."""

    def load(source: Source) -> object:
        Path(file).write_text(json.dumps(key := f"{source.name} {source.origin}"))
        return refuse(fatal[key]) if key in fatal else source.load()

    sources = _line_up(Swap(*map(Path, swap)) if swap else None)
    catalog = Catalog(
        [source._replace(load=partial(load, source)) for source in sources], disabled, own_actions
    )
    results = [(plugin.enabled, plugin.provides, plugin.errors) for plugin in catalog.plugins]
    Path(file).write_text(json.dumps(results))


if __name__ == "__main__":
    _report(*json.loads(sys.argv.pop()))
    os._exit(0)  # Without waiting for threads that a plugin started.
