"""The bundled hint engines."""

from tui2048 import HintEngine, hookimpl


@hookimpl
def tui2048_hint_engines() -> list[HintEngine]:
    return []
