"""The `perfect` engine: exact values on boards of up to nine cells, from a table built at home.

Every game imports this module as it starts, so NumPy and Numba wait until they are needed.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tui2048 import HintEngine, Table, Variant
from tui2048_ntuple.perfect.oracle import Oracle
from tui2048_ntuple.perfect.rules import MAX_CELLS, Rules
from tui2048_ntuple.perfect.table import BOARD_BYTES

_BOARDS_PER_SECOND = 2_000_000


def perfect_engine() -> HintEngine:
    oracle = Oracle()

    def table(variant: Variant) -> Table:
        rules = Rules.of(variant)

        def write(file: BinaryIO) -> Iterator[float]:
            from tui2048_ntuple.perfect.build import build

            return build(rules, file)

        def read(path: Path) -> None:
            oracle.open(rules, path)

        boards = rules.most_afterstates
        return Table(
            rules.name, boards / _BOARDS_PER_SECOND, boards * BOARD_BYTES / 1e6, write, read
        )

    return HintEngine(
        name="perfect",
        evaluate=oracle.evaluate,
        description="Exact hints and reviews on 3x3, 2x4 and smaller",
        supports=lambda variant: variant.rows * variant.cols <= MAX_CELLS,
        strength=1000,
        explain=oracle.explain,
        chances=oracle.chances,
        warm_up=_warm_up,
        table=table,
    )


def _warm_up() -> None:
    """The smallest build compiles all that any other needs."""
    from io import BytesIO

    from tui2048_ntuple.perfect.build import build

    list(build(Rules.of(Variant("2x2", 2, 2)), BytesIO()))
