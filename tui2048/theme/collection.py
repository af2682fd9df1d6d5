"""All the themes, and how they extend one another."""

from collections.abc import Iterator, Mapping
from functools import reduce

from tui2048.core.text import Problem, look_up, quote
from tui2048.theme.files import built_in_theme
from tui2048.theme.index import Heading
from tui2048.theme.model import BASE_THEME, Theme

MAX_EXTENDS = 20


class Themes(Mapping[str, Theme]):
    """By name in lower case. Each is filled in from those that it extends when first asked for."""

    def __init__(self) -> None:
        self.written = {BASE_THEME: built_in_theme(BASE_THEME)}
        """As their authors wrote them, with nothing filled in. Some are only a `Heading`."""
        self._chains: dict[str, list[Theme]] = {}
        """Each usable theme and those that it extends, nearest first."""
        self._whole: dict[str, Theme] = {}

    def __getitem__(self, name: str) -> Theme:
        if name not in self._whole:
            read = (t.read() if isinstance(t, Heading) else t for t in self._chains[name])
            self._whole[name] = reduce(Theme.upon, read)
        return self._whole[name]

    def __contains__(self, name: object) -> bool:
        return name in self._chains

    def __iter__(self) -> Iterator[str]:
        return iter(self._chains)

    def __len__(self) -> int:
        return len(self._chains)

    def link(self) -> dict[str, Problem]:
        """Make all that are `written` usable. Return what is wrong with any that cannot be."""
        broken = {}
        for name, theme in self.written.items():
            try:
                self._chains[name] = _chain(theme, self.written)
            except Problem as problem:
                broken[name] = problem
        return broken

    def rewrite(self, old: str, theme: Theme | None) -> None:
        """Put `theme` in place of the one called `old`, if any. On a `Problem` nothing changes."""
        written = {name: other for name, other in self.written.items() if name != old}
        if theme is not None:
            if (name := theme.name.lower()) in written:
                raise Problem(f"the theme name {quote(theme.name)} is taken")
            written[name] = theme
            _chain(theme, written)
        self.written = written
        if old not in written:
            self._chains.pop(old, None)
        self.link()  # One whose chain is now broken keeps its old chain, and so its look.
        self._whole = {
            name: whole
            for name, whole in self._whole.items()
            if name in self and all(link is not theme for link in self._chains[name])
        }


def _chain(theme: Theme, written: Mapping[str, Theme]) -> list[Theme]:
    chain = {theme.name.lower(): theme}
    while BASE_THEME not in chain:
        theme = look_up(written, theme.extends, "theme")
        if theme.name.lower() in chain:
            raise Problem(f"the themes extend each other in a circle: {', '.join(chain)}")
        if len(chain) > MAX_EXTENDS:
            raise Problem(f"a chain of over {MAX_EXTENDS} themes")
        chain[theme.name.lower()] = theme
    return list(chain.values())
