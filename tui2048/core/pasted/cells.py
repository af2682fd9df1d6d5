"""The cells of a pasted row, and boards made of them."""

import re
from math import isqrt

from tui2048.core.board import MAX_TILE_DIGITS, Board, check_shape, is_tile
from tui2048.core.text import Problem, quote

Shape = tuple[int, int]
"""Rows and columns."""

MAX_EXPONENT = 17
"""That of the highest tile that fits on 4x4."""

_CELL = re.compile(
    r"(?P<empty>[-._·–—]|none|null)|(?P<number>[0-9]+)(?:\.0*)?"
    r"|(?P<count>[0-9]{1,9})(?P<unit>[kmgt])|2?\^(?P<power>[0-9]{1,3})",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r"[^\s,;|│\[\]()\"']+")
_GROUPED = re.compile(rf"\b({'|'.join(f'{1 << n:,}' for n in range(10, MAX_EXPONENT + 1))})\b")


def words_in(text: str) -> list[str]:
    """The comma in 2,048 splits nothing, as 048 is no tile."""
    return _WORD.findall(_GROUPED.sub(lambda tile: tile[0].replace(",", ""), text))


def is_row(line: str) -> bool:
    """Whether a line is meant as cells, even if some of them are wrong."""
    words = words_in(line)
    cells = sum(bool(_CELL.fullmatch(word)) for word in words)
    return len(words) > 1 and cells * 2 > len(words)


def cells_in(row: str) -> list[str]:
    if re.search(r"^\s*[,;]|[,;|│]\s*[,;]|[|│]\s*[|│]|\S *\t *\t *\S", row):
        raise left_blank(row)
    return words_in(row)


def left_blank(row: str) -> Problem:
    return Problem(f"a cell is left blank in {quote(row.strip())}; write 0 for an empty one")


def into_rows(cells: list[str], shape: Shape | None) -> list[list[str]]:
    """Cells that came with no rows make a square, unless the shape is known."""
    rows, cols = shape or (isqrt(len(cells)),) * 2
    if rows * cols != len(cells):
        if shape:
            raise Problem(f"a {rows}x{cols} board has {rows * cols} cells, not {len(cells)}")
        raise Problem(f"{len(cells)} cells make no square, so split them into rows with '/'")
    return [cells[at : at + cols] for at in range(0, len(cells), cols)]


def board_of(rows: list[list[str]]) -> Board:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Problem(f"row {number} has {len(row)} cells but row 1 has {len(rows[0])}")
    check_shape(len(rows), len(rows[0]))
    values = tuple(_value(word, number) for number, row in enumerate(rows, 1) for word in row)
    strays = [value for value in values if value and not is_tile(value)]
    if strays and max(values) <= MAX_EXPONENT:
        raise Problem(
            f"{strays[0]} is not a tile. If these are exponents, "
            f"write the tiles themselves, such as {1 << strays[0]} for {strays[0]}"
        )
    return Board(len(rows), len(rows[0]), values)


def _value(word: str, row: int) -> int:
    if not (cell := _CELL.fullmatch(word)):
        raise Problem(f"{quote(word)} in row {row} is not 0 or a tile")
    if cell["empty"]:
        return 0
    if cell["unit"]:
        count, thousands = int(cell["count"]), "kmgt".index(cell["unit"].lower()) + 1
        value = 1 << max(0, count.bit_length() - 1) + 10 * thousands
        if count not in (value // 1024**thousands, value // 1000**thousands):  # 64k, or 65k.
            raise Problem(f"{quote(word)} in row {row} is not a tile")
        return value
    digits = cell["number"] or str(1 << int(cell["power"]))
    if len(digits) > MAX_TILE_DIGITS:
        raise Problem(f"a tile in row {row} has over {MAX_TILE_DIGITS} digits")
    return int(digits)
