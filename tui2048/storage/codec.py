"""Events as lines of JSON. docs/log-format.md describes the format."""

import json
import re
from functools import lru_cache
from typing import Any, TypeVar, cast

from tui2048.core.board import DIRECTIONS, MAX_TILE_DIGITS, Board, Direction, Tile
from tui2048.core.events import Chooser, Continued, Event, Hinted, Jumped, Moved, Started
from tui2048.core.text import Problem, quote
from tui2048.core.variant import Variant

T = TypeVar("T")

FORMAT = 2
"""The latest. A log names the earliest format that can hold it, so that its id never changes."""

MAX_LINE_BYTES = 64 << 10
LATEST_TIME = 32_000_000_000  # In the year 2984, and within what every platform can show.
_KINDS: dict[type, str] = {str: "text", int: "a whole number", bool: "true or false"}
_KINDS |= {list: "a list", dict: "an object"}
_dumps = json.JSONEncoder(separators=(",", ":")).encode
_loads = json.JSONDecoder().decode
_RULES = ("name", "rows", "cols", "goal", "four_chance", "ends_at_goal")
_usual_moves = re.compile(
    rb'(?:\{"event":"moved","direction":"(?:up|left|down|right)","tile":\[1?\d,1?\d,[24]\],'
    rb'"by":"(?:player|engine)","time":[1-9]\d{0,9}+(?:\.\d{1,9}+)?+\}\r?\n){0,1024}+'
)


class NewerFormat(Problem):
    """A later release wrote this log."""


def encode(event: Event) -> bytes:
    if isinstance(event, Moved):
        return b"%s%a}\n" % (_up_to_time(event.direction, event.tile, event.by), event.time)
    fields: dict[str, Any] = {"event": type(event).__name__.lower()}
    match event:
        case Started():
            variant = {name: getattr(event.variant, name) for name in _RULES}
            fields |= {"format": 1, "variant": variant, "seed": event.seed}
            fields["board"] = str(event.board)
            if event.custom:
                fields |= {"custom": True, "score": event.score, "moves": event.moves}
            if event.given:
                fields |= {"format": 2, "given": True}
            elif event.imported:
                fields["imported"] = True
            if event.practice:
                fields |= {"format": 2, "practice": True}
        case Jumped():
            fields["to"] = event.to
    fields["time"] = event.time
    return _dumps(fields).encode() + b"\n"


@lru_cache(maxsize=1 << 12)
def _up_to_time(direction: Direction, tile: Tile, by: Chooser) -> bytes:
    fields = {"event": "moved", "direction": direction, "tile": tile, "by": by}
    return _dumps(fields).encode().removesuffix(b"}") + b',"time":'


def decode(line: bytes) -> Event:
    if len(line) > MAX_LINE_BYTES:
        raise Problem(f"longer than the limit of {MAX_LINE_BYTES >> 10} KiB")
    try:
        fields = _loads(line.decode())
    except UnicodeDecodeError:
        raise Problem("not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError):
        fields = None
    if type(fields) is not dict:
        raise Problem("not a complete JSON object")
    match fields.get("event"):
        case "moved":
            return _moved(fields)
        case "jumped":
            return Jumped(field(fields, "to", int), _time(fields))
        case "hinted":
            return Hinted(_time(fields))
        case "continued":
            return Continued(_time(fields))
        case "started":
            return _started(fields)
        case other:
            _check_format(fields.get("format", FORMAT))
            raise Problem(f"unknown event {quote(other)}")


def usual_moves(content: bytes, start: int) -> tuple[list[bytes], list[Moved], list[float]]:
    """Some lines from `start` on that are moves as we write them, their events and their times.

    But for their times there are few different lines, so each is decoded once, with no time.
    """
    found = _usual_moves.match(content, start)
    lines = found[0].splitlines(keepends=True) if found else []
    parts = [line.rpartition(b":") for line in lines]
    times = [float(end.rstrip(b"}\r\n")) for _, _, end in parts]
    return lines, [_timeless(start) for start, _, _ in parts], times


@lru_cache(maxsize=1 << 12)
def _timeless(start: bytes) -> Moved:
    return _moved(_loads(f"{start.decode()}:0}}"))


def _moved(fields: dict[str, Any]) -> Moved:
    direction = DIRECTIONS.get(field(fields, "direction", str))
    if direction is None:
        raise Problem(f"unknown direction {quote(fields['direction'])}")
    tile, by = field(fields, "tile", list), fields.get("by")
    if list(map(type, tile)) != [int] * 3:
        raise Problem(f"tile: expected [row, column, value], got {quote(tile)}")
    if by not in ("player", "engine"):
        raise Problem(f'by: expected "player" or "engine", got {quote(by)}')
    return Moved(direction, Tile(*tile), _time(fields), cast(Chooser, by))


def _started(fields: dict[str, Any]) -> Started:
    _check_format(fields.get("format"))
    rules = field(fields, "variant", dict)
    fields = {
        "custom": False,
        "score": 0,
        "moves": 0,
        "imported": False,
        "practice": False,
        "given": False,
    } | fields
    variant: dict[str, Any] = {name: rules.get(name) for name in _RULES}
    return Started(
        Variant(**variant),
        field(fields, "seed", str),
        Board.parse(field(fields, "board", str)),
        _time(fields),
        field(fields, "custom", bool),
        count_field(fields, "score"),
        count_field(fields, "moves"),
        field(fields, "imported", bool),
        fields["format"] != 1 and field(fields, "practice", bool),
        fields["format"] != 1 and field(fields, "given", bool),
    )


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        raise NewerFormat(
            f"written in the newer format {quote(version)}; upgrade tui2048 to open it"
        )
    if version not in range(1, FORMAT + 1):
        raise Problem(f"format: expected 1 to {FORMAT}, got {quote(version)}")


def field(fields: dict[str, Any], key: str, kind: type[T]) -> T:
    value = fields.get(key)
    if type(value) is not kind:
        raise Problem(f"{key}: expected {_KINDS[kind]}, got {quote(value)}")
    return value


def count_field(fields: dict[str, Any], key: str) -> int:
    if not 0 <= (count := field(fields, key, int)) < 10 ** (MAX_TILE_DIGITS + 10):
        raise Problem(f"{key}: {quote(count)} is out of range")
    return count


def _time(fields: dict[str, Any]) -> float:
    time = fields.get("time")
    if type(time) is bool or not (isinstance(time, int | float) and 0 <= time < LATEST_TIME):
        raise Problem(f"time: expected Unix seconds, got {quote(time)}")
    return time
