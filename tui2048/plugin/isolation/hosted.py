"""What a plugin's own process does for `Host`."""

import atexit
import gc
import io
from contextlib import suppress
from dataclasses import fields
from time import monotonic
from typing import Any, NoReturn

from tui2048.core.text import Problem, clean
from tui2048.core.variant import Variant
from tui2048.plugin.api import Action, HintEngine, Observer, Panel
from tui2048.plugin.loaded import Declared, Loaded
from tui2048.plugin.sources import Source
from tui2048.theme.model import BASE_THEME, Theme


def load(source: Source) -> tuple[Loaded, tuple[Declared, float]]:
    """Reply with what the plugin declares, and the seconds that it took."""
    began = monotonic()
    loaded = Loaded(source)
    items = [(kind, _without_code(item), at) for kind, item, at in loaded.declared.items]
    return loaded, (loaded.declared._replace(items=items), monotonic() - began)


def leave(_: Loaded) -> None:
    """Do for the plugin what Python does as it exits: it may have state to save."""
    atexit._run_exitfuncs()
    for found in gc.get_objects():
        with suppress(Exception):
            if isinstance(found, io.IOBase):
                found.flush()


def _without_code(item: Any) -> object:
    """A copy in the game's own classes. The functions stay in this process."""
    match item:
        case Theme():
            return item.upon(Theme(BASE_THEME))
        case Variant():
            return Variant(*(getattr(item, field.name) for field in fields(Variant)))
        case HintEngine():
            fixed = item.name, _absent, item.description, _absent, float(item.strength), _absent
            return HintEngine(*fixed, warm_up=None if item.warm_up is None else _absent)
        case Panel():
            return Panel(item.name, _absent, item.every and float(item.every))
        case Observer():
            return Observer(item.name, _absent)
    label, help = clean(item.label or ""), clean(item.help or "")
    return Action(item.name, _absent, item.keys, label, help, bool(item.replaces))


def _absent(*_: object) -> NoReturn:
    raise Problem("this function is in the plugin's own process")
