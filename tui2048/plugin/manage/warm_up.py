"""Letting a newly installed plugin's engines compile, so that no hint has to wait for that."""

from contextlib import closing

from tui2048.core.text import Problem
from tui2048.plugin.isolation.host import Host
from tui2048.plugin.isolation.stopwatch import Stopwatch
from tui2048.plugin.loaded import Loaded
from tui2048.plugin.manage.progress import RELAYED, Say, Step
from tui2048.plugin.sources import Source

WARM_UP_SECONDS = 300


def warm_up(source: Source, say: Say) -> None:
    """`source` is where the plugin stays, as a cache may be tied to its path.

    It is installed by now, so a failure is only a note.
    """
    unready = f"Note: {source.name} is installed, but its first hint may be slow"
    try:
        with closing(Host(source, fresh=True)) as host:
            declared, _ = host.finish_loading(WARM_UP_SECONDS, Stopwatch())
            engines = [item for kind, item, _ in declared.items if kind == "engine"]
            if names := [engine.name for engine in engines if engine.warm_up]:
                say(Step.WARM_UP)
            for number, name in enumerate(names, 1):
                say(f"{RELAYED}{name} ({number} of {len(names)})")
                try:
                    host.call(WARM_UP_SECONDS, Loaded.warm_up, name.lower()).result()
                except Problem as problem:
                    say(f"{unready}: engine {name}: {problem}")
    except Problem as problem:
        say(f"{unready}: {problem}")
    except KeyboardInterrupt:
        say(f"{unready}.")
        raise
