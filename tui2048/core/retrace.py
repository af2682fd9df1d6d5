"""Where tiles are given, no seed makes moves that were undone bring the same tiles again."""

from tui2048.core.board import Direction, Tile
from tui2048.core.tree import Tree


class Retracer:
    """Playing a move again makes a new position, so positions are matched by their lines."""

    def __init__(self) -> None:
        self._twins = [0]
        """For each position, the first that the same moves and tiles led to."""
        self._reached: dict[tuple[int, int], int] = {}
        self._tiles: dict[tuple[int, Direction], Tile] = {}

    def tile(self, tree: Tree, number: int, direction: Direction) -> Tile | None:
        """The tile that this move brought when it was last played at the end of the same line."""
        if not tree.jumps:
            return None
        for new in range(len(self._twins), len(tree.parents)):
            parent, (way, tile) = self._twins[tree.parents[new]], tree.step(new)
            self._twins.append(self._reached.setdefault((parent, tree.steps[new]), new))
            self._tiles[parent, way] = tile
        return self._tiles.get((self._twins[number], direction))
