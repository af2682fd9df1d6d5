"""Why a move is good or bad, in words that can be checked against the board. No engine is asked.

Each clause follows the name of a move: "Left" + " merges two 64s".
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from tui2048.core.board import Board, Direction, Slide
from tui2048.core.variant import Variant
from tui2048.engines.danger import REAL_RISK, RISK_MOVES, percent, risks
from tui2048.engines.formation import homes, largest_pair, leaves_corner, shifted

__all__ = ["RISK_MOVES", "drawback", "merits", "percent", "reason", "risks"]

_NOTABLE_TILE = 16


def reason(board: Board, direction: Direction, variant: Variant) -> str:
    """What a legal move has going for it, such as "merges two 64s and frees 2 cells"."""
    return " and ".join(merits(board, direction, variant))


def merits(board: Board, direction: Direction, variant: Variant) -> list[str]:
    """The one or two clauses of `reason`, the weightier first."""
    slide = board.slide(direction)
    if _wins(slide, variant):
        return [f"makes {variant.goal} and wins"]
    others = risks(board, variant)
    risk = others.pop(direction)
    if not others:
        return ["is the only move"]
    found = list(islice(_merits(slide, risk, others), 2))
    return found or [f"leaves {_cells(_free(slide))} free"]


def drawback(board: Board, played: Direction, better: Direction, variant: Variant) -> str:
    """What is worse about `played` than `better`, such as "pulls 512 out of its corner"."""
    worse, good = board.slide(played), board.slide(better)
    risk = risks(board, variant)
    top = board.top_tile
    if _wins(good, variant) and not _wins(worse, variant):
        return f"misses making {variant.goal}"
    if risk[played] >= risk[better] + REAL_RISK:
        beside = f", against {percent(risk[better])}" if risk[better] else ""
        return f"risks losing within {RISK_MOVES} moves ({percent(risk[played])}{beside})"
    if leaves_corner(worse) and not leaves_corner(good):
        return f"pulls {top} out of its corner"
    if _corners(good) and worse.board.top_tile == top >= _NOTABLE_TILE and not homes(worse.board):
        return f"leaves {top} out of the corner"
    # Of the tiles that one move treats worse than the other, the largest says most.
    losses = [
        (_largest_only_in(shifted(worse), shifted(good)), "shifts the {} out of place"),
        (_largest_only_in(good.merges, worse.merges) // 2, "misses merging two {}s"),
        (_lined_up_only_by(good, worse), "misses lining up two {}s"),
    ]
    tile, loss = max(losses, key=lambda each: each[0])
    if tile < _NOTABLE_TILE and _free(worse) < _free(good):
        return f"leaves {_cells(_free(worse))} free instead of {_free(good)}"
    return loss.format(tile) if tile else "leads to a weaker position"


def _merits(slide: Slide, risk: float, others: dict[Direction, float]) -> Iterator[str]:
    board, after = slide.before, slide.board
    rivals = [board.slide(way) for way in others]
    merged, pair = max(slide.merges, default=0) // 2, largest_pair(after)
    lines_up = pair > largest_pair(board)
    if min(others.values()) >= risk + REAL_RISK:
        yield "is the least risky" if risk else "is the only safe move"
    if merged >= _NOTABLE_TILE:
        yield f"merges two {merged}s"
    if _corners(slide):
        yield f"puts {after.top_tile} in a corner"
    if lines_up and pair >= _NOTABLE_TILE:
        yield f"lines up two {pair}s"
    stays = after.top_tile == board.top_tile and not leaves_corner(slide)
    if stays and any(map(leaves_corner, rivals)):
        yield f"keeps {board.top_tile} in its corner"
    elif not shifted(slide) and (
        spared := [tile for rival in rivals for tile in shifted(rival) if tile > merged]
    ):
        yield f"keeps the {max(spared)} in place"
    if len(slide.merges) > 1:
        yield f"frees {_cells(len(slide.merges))}"
    elif 0 < merged < _NOTABLE_TILE:
        yield f"merges two {merged}s"
    if lines_up and pair < _NOTABLE_TILE:
        yield f"lines up two {pair}s"


def _wins(slide: Slide, variant: Variant) -> bool:
    first = variant.ends_at_goal or slide.before.top_tile < variant.goal
    return first and variant.goal in slide.merges


def _corners(slide: Slide) -> bool:
    """Whether it brings the largest tile to a corner."""
    return not homes(slide.before) and bool(homes(slide.board))


def _largest_only_in(these: Sequence[int], those: Sequence[int]) -> int:
    """The largest of `these`, if it is larger than all of `those`. Else 0."""
    largest = max(these, default=0)
    return largest if largest > max(those, default=0) else 0


def _lined_up_only_by(good: Slide, worse: Slide) -> int:
    merged = [made // 2 for made in worse.merges]
    return _largest_only_in([largest_pair(good.board)], [largest_pair(worse.board), *merged])


def _free(slide: Slide) -> int:
    return slide.board.cells.count(0)


def _cells(count: int) -> str:
    return f"{count} cell{'s' * (count != 1)}"
