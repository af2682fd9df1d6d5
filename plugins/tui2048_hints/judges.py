"""What a board is worth where the search stops, lane by lane."""

from itertools import pairwise

from tui2048_hints.lanes import Lane

EMPTY = 2.7
PAIR = 14
DISORDER = 0.47
CLUTTER = 0.11


def tidiness(edge: bool, lane: Lane) -> float:
    """Room and pairs count for a lane; tiles out of order and tiles not yet merged, against it."""
    steps = [b**4 - a**4 for a, b in pairwise(lane)]
    disorder = (sum(map(abs, steps)) - abs(sum(steps))) / 2
    pairs = sum(a == b for a, b in pairwise(filter(None, lane)))
    clutter: float = sum(rank**3.5 for rank in lane)
    return EMPTY * lane.count(0) + PAIR * pairs - DISORDER * disorder - CLUTTER * clutter


def cost_of_losing(top_rank: int) -> float:
    """More than any disorder, which grows with the tiles."""
    return 16_000 * max(1, top_rank / 12) ** 4


def points(four_chance: float, edge: bool, lane: Lane) -> float:
    """Half the points scored in making these tiles, on average; each tile lies in two lanes.

    A tile of rank r made of 2s scored (r - 1) * 2**r. Each 4 that was dealt scored 4 less, and by
    Wald's identity the number of those is in proportion to the sum of the tiles.
    """
    dealt = 4 * four_chance / (2 + 2 * four_chance)
    return sum((rank - 1 - dealt) * (1 << rank) for rank in lane if rank) / 2
