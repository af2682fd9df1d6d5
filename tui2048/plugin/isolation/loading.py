"""Loading plugins side by side, each in its own process."""

from collections.abc import Sequence

from tui2048.core.text import Problem
from tui2048.plugin.guard import Overdue, fault
from tui2048.plugin.isolation.host import Host
from tui2048.plugin.isolation.stopwatch import Stopwatch
from tui2048.plugin.limits import LoadLimits
from tui2048.plugin.loaded import Declared
from tui2048.plugin.sources import Source


def load_apart(
    sources: Sequence[Source], limits: LoadLimits
) -> dict[str, tuple[Host, Declared] | Problem]:
    """What came of each, by name. Their time limits run together, so those do not add up."""
    outcomes: dict[str, tuple[Host, Declared] | Problem] = {}
    started = []
    stopwatch = Stopwatch()
    try:
        for source in sources:
            try:
                seconds = limits.seconds_for(source)
                started.append((source, seconds, Host(source, fresh=limits.fresh)))
            except Problem as problem:
                outcomes[source.name] = problem
        for source, seconds, host in started:
            try:
                declared, took = host.finish_loading(seconds, stopwatch)
                limits.loaded(source, took)
                outcomes[source.name] = host, declared
            except Problem as problem:
                host.close()
                if isinstance(problem, Overdue):
                    problem = fault(limits.hung(source, seconds), problem.place)
                outcomes[source.name] = problem
    except BaseException:
        for _, _, host in started:
            host.close()
        raise
    return outcomes
