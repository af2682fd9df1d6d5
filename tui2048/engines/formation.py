"""What a move does to the order that a player keeps the large tiles in."""

from tui2048.core.board import Board, Cell, Slide

_SMALLEST_KEPT = 16
"""Smaller tiles come and go, and are no part of a formation."""


def homes(board: Board) -> list[Cell]:
    """The corners that hold the largest tile."""
    top = board.top_tile
    corners = [(row, col) for row in (0, board.rows - 1) for col in (0, board.cols - 1)]
    return [corner for corner in corners if board[corner] == top >= _SMALLEST_KEPT]


def leaves_corner(slide: Slide) -> bool:
    """Whether the largest tile was in a corner, and has slid out of it."""
    corners = homes(slide.before)
    return bool(corners) and not any(slide.board[corner] for corner in corners)


def shifted(slide: Slide) -> list[int]:
    """The large tiles that move without merging, largest first."""
    moved = (path.value for path in slide.paths if path.start != path.end and not path.merged)
    return sorted((value for value in moved if value >= _SMALLEST_KEPT), reverse=True)


def upset(slide: Slide) -> tuple[bool, bool, int]:
    """A key that sorts first the moves that keep the formation best."""
    return leaves_corner(slide), not homes(slide.board), max(shifted(slide), default=0)


def largest_pair(board: Board) -> int:
    """The largest tile that stands right beside its equal, or 0."""
    lanes = (*board.grid, *zip(*board.grid, strict=True))
    return max(
        (lane[at] for lane in lanes for at in range(1, len(lane)) if lane[at] == lane[at - 1]),
        default=0,
    )
