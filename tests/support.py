"""Ways to make games, and to say what should come of them, that many tests share."""

import json
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import tomli_w
from hypothesis import strategies as st

from tui2048 import Board, Direction, Move
from tui2048.core.rules import Refused, decide, start
from tui2048.core.timeline import Timeline
from tui2048.core.variant import CLASSIC
from tui2048.storage.codec import encode

FIXTURES = Path(__file__).parent / "fixtures"
KEYS = {"w": Direction.UP, "a": Direction.LEFT, "s": Direction.DOWN, "d": Direction.RIGHT}

NEARLY_WON = "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 2 4"
WON_AND_OVER = "1024 1024 8 16/4 32 64 128/2 4 8 16/4 8 16 32"
"""After left, with `SEED`, whose first tile is a 2."""
NEARLY_OVER = "16 16 8 16/8 64 128 256/2 4 8 16/4 8 16 32"
RISKY = "512 256 64 8/16 32 8 4/8 16 4 2/2 8 16 0"
"""Down is safe, and right may lose."""
SEED = "test"


@st.composite
def boards(draw, most=6):
    rows, cols = draw(st.integers(2, most)), draw(st.integers(2, most))
    values = st.sampled_from([0, 0, 2, 2, 4, 8, 1 << 17, 1 << 70])
    return Board(rows, cols, draw(st.tuples(*[values] * (rows * cols))))


def nested(leaves):
    def wrap(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)

    return st.recursive(leaves, wrap, max_leaves=4)


scalars = st.booleans() | st.integers() | st.floats() | st.text(max_size=6)


def toml_files(keys, values=None):
    keys = st.sampled_from(keys) | st.text(max_size=4)
    tables = st.dictionaries(keys, nested(scalars) if values is None else values, max_size=4)
    return tables.map(lambda table: tomli_w.dumps(table).encode()) | st.binary(max_size=30)


def played(keys, seed=SEED, variant=CLASSIC, time=1_800_000_000.0):
    """The timeline and the log of a game played with w, a, s and d. Idle keys are skipped."""
    started = start(variant, seed, time)
    timeline, log = Timeline(started), [encode(started)]
    for key in keys:
        with suppress(Refused):
            event = decide(timeline.state, Move(KEYS[key]), time)
            timeline.apply(event)
            log.append(encode(event))
    return timeline, b"".join(log)


def board_after(keys, seed=SEED):
    return played(keys, seed)[0].state.position.board


def circling(count):
    return "".join(key for key, _ in zip(cycle("asdw"), range(count), strict=False))


def store(home, log, id="game"):
    (home / "games").mkdir(exist_ok=True)
    path = home / "games" / f"{id}.jsonl"
    path.write_bytes(log)
    return path


def lines(keys):
    return "\n".join(keys) + "\n"


def shown(cli, *game):
    return json.loads(cli("show", *game, "--json").stdout)
