"""The `perfect` engine: exact values on boards of up to nine cells, from a table built on demand.

Every game imports this module as it starts, so the rest waits until it is needed.
"""

from collections.abc import Generator
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO

from tui2048 import HintEngine, Table, Variant
from tui2048_ntuple.perfect.rules import MAX_CELLS, Rules

if TYPE_CHECKING:
    from tui2048_ntuple.perfect.oracle import Oracle

_BOARDS_PER_SECOND = 1_600_000
_BOARD_BYTES = 6.3
"""For each afterstate, with a little to spare: 2x4 takes 6.0, and 3x3 takes 5.7."""


def perfect_engine() -> HintEngine:
    @cache
    def oracle() -> "Oracle":
        from tui2048_ntuple.perfect.oracle import Oracle

        return Oracle()

    def table(variant: Variant) -> Table:
        rules = Rules.of(variant)
        return Table(
            rules.name,
            seconds=rules.most_afterstates / _BOARDS_PER_SECOND,
            megabytes=rules.most_afterstates * _BOARD_BYTES / 1e6,
            write=lambda file: _build(rules, file),
            read=lambda path: oracle().open(rules, path),
        )

    return HintEngine(
        name="perfect",
        evaluate=lambda board, budget: oracle().evaluate(board, budget),
        description="Exact hints and reviews on 3x3, 2x4 and smaller",
        supports=lambda variant: variant.rows * variant.cols <= MAX_CELLS,
        strength=1000,
        explain=lambda board, best: oracle().caveat,
        chances=lambda board, budget: oracle().chances(board, budget),
        # The smallest build compiles all that any other needs.
        warm_up=lambda: list(_build(Rules.of(Variant("2x2", 2, 2)), BytesIO())),
        table=table,
    )


def _build(rules: Rules, file: BinaryIO) -> Generator[float, None, str]:
    from tui2048_ntuple.perfect.build import build

    return str((yield from build(rules, file)))
