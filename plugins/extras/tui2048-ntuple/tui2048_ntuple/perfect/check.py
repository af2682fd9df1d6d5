"""Solve boards afresh, and compare the results with known ones. It keeps no table.

python -m tui2048_ntuple.perfect.check 2x4 3x3
"""

import argparse
import sys
from collections.abc import Iterator
from tempfile import TemporaryFile

from tui2048 import Variant
from tui2048_ntuple.perfect.build import Summary, build
from tui2048_ntuple.perfect.rules import Rules

KNOWN = {
    "2x2": {"mean score": "66.964149"},
    "2x3": {"mean score": "480.258272"},
    "2x4": {"afterstates": "3406686"},
    "3x3": {
        "afterstates": "31431374",
        "mean score": "5468.49",
        "chance of 256": "0.995710",
        "chance of 512": "0.736774",
        "chance of 1024": "0.011338",
    },
}


def compare(shape: str) -> Iterator[tuple[str, str, str | None]]:
    """Each figure's name, its value, and the known value if there is one, to as many places."""
    rows, cols = map(int, shape.split("x"))
    summary = _solve(Rules.of(Variant(shape, rows, cols)))
    figures = {"afterstates": summary.afterstates, "mean score": summary.points}
    figures |= {f"chance of {tile}": chance for tile, chance in summary.chances.items()}
    for name, figure in figures.items():
        known = KNOWN[shape].get(name)
        places = len(known.partition(".")[2]) if known else 6 * isinstance(figure, float)
        yield name, f"{figure:.{places}f}", known


def _solve(rules: Rules) -> Summary:
    with TemporaryFile() as file:
        steps = build(rules, file)
        try:
            while True:
                next(steps)
        except StopIteration as end:
            summary: Summary = end.value
    return summary


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shapes", nargs="+", choices=KNOWN)
    status = 0
    for shape in parser.parse_args().shapes:
        for name, figure, known in compare(shape):
            verdict = "" if not known else ", as known" if figure == known else f", NOT {known}"
            print(f"{shape} {name}: {figure}{verdict}", flush=True)
            status |= known not in (None, figure)
    return status


if __name__ == "__main__":
    sys.exit(main())
