"""Finding the plugin that a player means, without running any."""

import re
from collections.abc import Sequence
from pathlib import Path

from packaging.utils import canonicalize_name

from tui2048.core.text import Problem, look_up
from tui2048.plugin.hooks import PROJECT
from tui2048.plugin.sources import Source
from tui2048.theme.files import read_theme


def named(sources: Sequence[Source], typed: str) -> list[Source]:
    """The plugins with this name or path, or else with a file, package or theme so named."""
    exact = [s for s in sources if typed.strip().lower() == s.name or typed == str(s.path)]
    close = exact or [s for s in sources if short_name(typed) in map(short_name, _aliases(s))]
    return close or look_up({source.name: [source] for source in sources}, typed, "plugin")


def one_path(meant: Sequence[Source]) -> Path | None:
    """The file or folder that they are in, if it is in one of our folders."""
    files = sorted({source.path for source in meant if source.path})
    if len(files) > 1:
        raise Problem(f"several plugins have that name; give one of: {', '.join(map(str, files))}")
    return next(iter(files), None)


def short_name(name: str) -> str:
    """A name as packaging compares them, without the prefix that plugin packages tend to have."""
    return canonicalize_name(name.strip()).removeprefix(f"{PROJECT}-")


def safe_name(name: str) -> str:
    """A visible file name, which cannot lead out of its folder."""
    return re.sub(r"[^\w .+-]+", "-", name.lower()).strip(" ._-") or "plugin"


def theme_name(source: Source) -> str | None:
    """The name of the theme in a theme file, if it can be read."""
    try:
        return (
            read_theme(source.path).name.lower() if source.kind == "theme" and source.path else None
        )
    except Problem:
        return None


def _aliases(source: Source) -> list[str]:
    distribution = source.origin if source.kind == "pip" else None
    names = (source.name, distribution, source.path and source.path.name, theme_name(source))
    return [name for name in names if name]
