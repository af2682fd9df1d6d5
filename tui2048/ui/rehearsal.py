"""Loading all that the app needs, for a server to do once before it forks a copy for each player."""

import pkgutil
from importlib import import_module

from tui2048.ui import screens


def rehearse() -> None:
    for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    import_module("tui2048.ui.app")
    import_module("tui2048.ui.first_frame")
    import_module("tui2048.terminal.terminal")
