"""The words and emoji that a theme puts on tiles."""

import re
from collections.abc import Iterator

from rich.cells import cell_len

from tui2048.render.canvas import Canvas, shorten, split_cells
from tui2048.render.geometry import Area
from tui2048.render.glyphs import Charset
from tui2048.render.numerals import abbreviate

_MODIFIERS = "[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]"
"""Variation selectors, the keycap and skin tones."""

_LAST_LATIN = "\u024f"


def draw_label(canvas: Canvas, area: Area, value: int) -> bool:
    """Label a tile whose `area` counts half rows. Return False if it must have a plain number."""
    labels, charset = canvas.palette.labels, canvas.look.charset
    if value not in labels or not (words := _words(labels[value], charset)):
        return False
    top = (area.y + 1) // 2
    rows, number = area.bottom // 2 - top, abbreviate(value, area.width)
    if rows > 1:
        lines = _wrapped(words, area.width, rows - 1)
        lines += [""] * (rows > len(lines) + 3) + [number]
    else:
        # Without its number, a label must not pass for another tile.
        twins = sum(_words(other, charset) == words for other in labels.values())
        alone = twins == 1 and not words[0][0].isdigit()
        fitting = (
            line
            for line in _one_liners(words, value, area.width, alone)
            if cell_len(line) <= area.width
        )
        lines = [next(fitting, number)]
    for y, line in enumerate(lines, top + (rows - len(lines)) // 2):
        canvas.centre(
            Area(area.x, y, area.width, 1), line, canvas.palette.tile(value)[1], bold=True
        )
    return True


def blank_cut_characters(canvas: Canvas) -> None:
    """Half of a wide character, left by what was drawn over it, would shift the rest of its row."""
    for row in canvas.rows:
        for x, (character, ink) in enumerate(row):
            if not character:
                cut = x == 0 or cell_len(row[x - 1][0]) < 2
            else:
                cut = cell_len(character) > 1 and (x + 1 == len(row) or row[x + 1][0] != "")
            if cut:
                row[x] = " ", ink


def _words(label: str, charset: Charset) -> list[str]:
    """What this terminal can show of a label, at a width that every terminal agrees on.

    A joined emoji is two cells wide in one terminal and six in another, so it is shown as its
    parts, which is Unicode's own fallback.
    """
    printable = (c if c.isprintable() else " " * c.isspace() for c in label)
    cells = split_cells(re.sub(_MODIFIERS, "", "".join(printable)))
    return "".join(cell for cell in cells if cell and _can_show(cell, charset)).split()


def _can_show(cell: str, charset: Charset) -> bool:
    if charset is Charset.CONSOLE:
        return cell[0] <= _LAST_LATIN
    return cell == "?" or charset.spell(cell) != "?"


def _wrapped(words: list[str], width: int, rows: int) -> list[str]:
    """A word to a row where there is room, which keeps all tiles alike. The rest is left out."""
    lines = words[:1]
    for word in words[1:]:
        if len(words) > rows and cell_len(joined := f"{lines[-1]} {word}") <= width:
            lines[-1] = joined
        else:
            lines.append(word)
    return [shorten(line, width) for line in lines[:rows]]


def _one_liners(words: list[str], value: int, width: int, alone: bool) -> Iterator[str]:
    """The best first."""
    if not words[0][-1].isalnum():  # An emoji says more than the word after it.
        number = abbreviate(value, width - cell_len(words[0]))
        if "^" not in number:  # A power of two is harder to read than a plain number alone.
            yield f"{words[0]} {number}"
            yield words[0] + number
    else:
        yield " ".join([*words, str(value)])
    if alone:
        yield " ".join(words)
