"""What a board is worth where the search stops, lane by lane."""

from itertools import pairwise
from operator import sub

from tui2048_hints.lanes import Lane

# Found by CMA-ES on 4x4 games, and rounded. Where there are two, the second is for an edge.
EMPTY = 3.5
PAIR, PAIR_RANK = 15, 3.5
DISORDER = 9, 6
CLUTTER = 1.75, 2.5
LOSING = 17_000


def tidiness(edge: bool, lane: Lane) -> float:
    """Room and pairs count for a lane; tiles out of order and tiles not yet merged, against it."""
    weights = [rank * rank for rank in lane]
    ups_and_downs = sum(map(abs, map(sub, weights, weights[1:])))
    disorder = (ups_and_downs - abs(weights[0] - weights[-1])) / 2
    pairs = sum([PAIR + PAIR_RANK * a for a, b in pairwise(filter(None, lane)) if a == b])
    return EMPTY * lane.count(0) + pairs - DISORDER[edge] * disorder - CLUTTER[edge] * sum(weights)


def cost_of_losing(top_rank: int) -> float:
    """More than any disorder, which grows with the tiles."""
    return LOSING * max(1, top_rank / 14) ** 2


def points(four_chance: float, edge: bool, lane: Lane) -> float:
    """Half the points scored in making these tiles, on average; each tile lies in two lanes.

    A tile of rank r made of 2s scored (r - 1) * 2**r. Each 4 that was dealt scored 4 less, and by
    Wald's identity the number of those is in proportion to the sum of the tiles.
    """
    dealt = 4 * four_chance / (2 + 2 * four_chance)
    return sum((rank - 1 - dealt) * (1 << rank) for rank in lane if rank) / 2
