"""The numbers that a game is played with."""

from dataclasses import dataclass, field

from tui2048.core.board import MAX_TILE_DIGITS, check_shape, is_tile
from tui2048.core.text import Problem, check_name, quote


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    rows: int = 4
    cols: int = 4
    goal: int = 2048
    four_chance: float = 0.1
    ends_at_goal: bool = False
    description: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        check_name(self.name, "variant")
        check_shape(self.rows, self.cols)
        if not (is_tile(self.goal) and 2 < self.goal < 10**MAX_TILE_DIGITS):
            raise Problem(f"goal: expected a power of two from 4 up, got {quote(self.goal)}")
        if type(self.four_chance) not in (int, float) or not 0 <= self.four_chance <= 1:
            raise Problem(f"four_chance: expected 0 to 1, got {quote(self.four_chance)}")
        if type(self.ends_at_goal) is not bool:
            raise Problem(f"ends_at_goal: expected true or false, got {quote(self.ends_at_goal)}")

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols


CLASSIC = Variant("classic", description="The original game")
