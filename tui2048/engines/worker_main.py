"""The worker process. It reads pickled requests, and answers each with a result or a `Problem`."""

import os
import pickle
from collections.abc import Callable
from itertools import chain
from typing import Any

import pluggy

from tui2048.core.text import Problem
from tui2048.core.variant import Variant
from tui2048.engines.checked import CheckedEngine
from tui2048.plugin.api import HintEngine
from tui2048.plugin.guard import guarded
from tui2048.plugin.hooks import PROJECT


def main() -> None:
    # The plugin is left with standard streams that lead nowhere.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)

    def reply(result: object) -> None:
        pickle.dump(result, replies)
        replies.flush()

    try:
        checked = _run(_prepare, *pickle.load(requests))
        reply(None)
        while True:
            job, arguments = pickle.load(requests)
            reply(_run(job, checked, *arguments))
    except Problem as problem:
        reply(problem)


def _run(function: Callable[..., Any], *arguments: object) -> Any:
    with guarded():
        return function(*arguments)


def _prepare(load: Callable[[], object], name: str, variant: Variant) -> CheckedEngine:
    # Not through a Catalog, whose imports would hold up the first hint by half as long again.
    manager = pluggy.PluginManager(PROJECT)
    manager.register(load())
    for engine in chain.from_iterable(manager.hook.tui2048_hint_engines()):
        if isinstance(engine, HintEngine) and engine.name == name:
            engine.prepare(variant)
            return CheckedEngine(engine, variant)
    raise Problem("its plugin no longer provides it")


if __name__ == "__main__":
    main()
