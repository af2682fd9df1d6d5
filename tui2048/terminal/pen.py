"""The codes that set colours and attributes (SGR), fitted to what the terminal has."""

from functools import cache

from tui2048.render.canvas import Ink
from tui2048.theme.colour import DEFAULT, Colour, nearest, rgb
from tui2048.theme.palette import Depth


class Pen:
    """Knows which codes are in force, so as to send only those that change."""

    def __init__(self) -> None:
        self.background = self._foreground = ""

    def switch_to(self, background: str, foreground: str | None) -> str:
        current = f"{self.background} {self._foreground}"
        self.background, self._foreground = background, foreground or self._foreground
        return _changes(current, f"{self.background} {self._foreground}")


@cache
def _changes(current: str, wanted: str) -> str:
    codes = [code for code in wanted.split() if code not in current.split()]
    if "1" in codes and "22;2" in current.split():
        codes.insert(0, "22")  # Bold does not turn dim off.
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@cache
def ink_codes(ink: Ink, depth: Depth) -> tuple[str, str, str | None]:
    """The codes for a cell's background, for its character, and for a space in place of that.

    A space needs none, except in reverse video. Each string has spaces between its settings.
    """
    colour, background, reverse = ink.colour, ink.background, ink.reverse
    if depth is Depth.NONE:
        colour, background, reverse = DEFAULT, DEFAULT, reverse or background != DEFAULT
    elif reverse and DEFAULT not in (colour, background):
        colour, background, reverse = background, colour, False
    behind = f"{_code(background, depth, 40)} {7 if reverse else 27} {4 if ink.underline else 24}"
    front = _code(colour, depth, 30)
    if depth is Depth.BASIC:
        # Here bold means a brighter colour, which makes black grey. And on the Linux console a
        # bright colour turns bold on, so every change of colour must turn it off.
        front = f"22;{front}"
    else:
        front += " 22;2" if ink.dim else " 1" if ink.bold else " 22"
    return behind, front, front if reverse else None


def is_erasable(background: str, foreground: str | None) -> bool:
    """Whether these are the codes of a space with only a colour, as erasing leaves it."""
    return foreground is None and background.endswith(" 24")


def _code(colour: Colour, depth: Depth, base: int) -> str:
    if colour == DEFAULT:
        return str(base + 9)
    if colour.startswith("#") and depth is Depth.TRUE:
        return f"{base + 8};2;{';'.join(map(str, rgb(colour)))}"
    index = nearest(colour, depth.value)
    if index < 16:
        return str(base + index if index < 8 else base + 52 + index)
    return f"{base + 8};5;{index}"
