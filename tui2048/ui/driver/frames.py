"""Putting what Textual has composed on the wire."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.color import Color
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate

from tui2048.render.canvas import Ink
from tui2048.terminal.wire import Wire
from tui2048.theme.colour import DEFAULT, Colour, indexed


def put_update(wire: Wire, update: RenderableType | None) -> None:
    """Copy what Textual has composed, be it the whole screen or the parts marked dirty."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            wire.put(update.region.x, y, _runs(segment for strip in strips for segment in strip))
    elif isinstance(update, ChopsUpdate):
        for y, start, end in update.spans:
            for x, strip in update.chops[y].items():
                if strip is not None and start - strip.cell_length < x < end:
                    wire.put(x, y, _runs(strip))


def _runs(segments: Iterable[Segment]) -> Iterator[tuple[str, Ink]]:
    return ((text, _ink(style)) for text, style, _ in segments)


@lru_cache(maxsize=1024)
def _ink(style: Style | None) -> Ink:
    if style is None:
        return Ink()
    marks = style.bold, style.dim, style.underline, style.reverse
    return Ink(_colour(style.color), _colour(style.bgcolor), *map(bool, marks))


def _colour(colour: Color | None) -> Colour:
    if colour is None or colour.is_default:
        return DEFAULT
    return colour.get_truecolor().hex if colour.number is None else indexed(colour.number)
