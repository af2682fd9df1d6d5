"""The `gameState` that the original web game keeps in the browser: a position and its score."""

import json
import re
import time
from typing import Any

from tui2048.core.board import MAX_TILE_DIGITS, Board, check_shape
from tui2048.core.rules import Position
from tui2048.core.text import Problem, quote
from tui2048.storage.codec import count_field, field
from tui2048.storage.files import check_size
from tui2048.storage.formats.transcript import Transcript, VariantFor

_MAX_BYTES = 1 << 20


def recognises(start: str) -> bool:
    return bool(re.search(r'"grid\\?"\s*:', start))


def read(text: str, variant_for: VariantFor) -> Transcript:
    check_size(len(text), _MAX_BYTES)
    state = _object(text)
    if "gameState" in state:  # It is the whole of the browser's storage.
        state = _object(field(state, "gameState", str))
    grid = field(state, "grid", dict)
    size, columns = field(grid, "size", int), field(grid, "cells", list)
    check_shape(size, size)
    if [len(column) if type(column) is list else 0 for column in columns] != [size] * size:
        raise Problem(f"cells: expected {size} columns of {size} cells")
    cells = tuple(_value(columns[x][y], x, y) for y in range(size) for x in range(size))
    position = Position(Board(size, size, cells), count_field(state, "score"))
    return Transcript.opening(position, round(time.time(), 3), variant_for, "web")


def _object(text: str) -> dict[str, Any]:
    try:
        state = json.loads(text)
        state = json.loads(state) if type(state) is str else state  # As a console quotes it.
    except (ValueError, RecursionError):
        state = None
    if type(state) is not dict:
        raise Problem("the web game's saved state is cut off, or is not one JSON object")
    return state


def _value(cell: Any, x: int, y: int) -> int:
    match cell:
        case None:
            return 0
        case {"value": int(value)} if 0 < value < 10**MAX_TILE_DIGITS:
            if cell.get("position", here := {"x": x, "y": y}) == here:
                return value
            cause = f"its tile says that it is at {quote(cell['position'])}"
        case _:
            cause = f"expected null or a tile, got {quote(cell)}"
    raise Problem(f"row {y + 1}, column {x + 1}: {cause}")
