"""Other board sizes, and the two simplified games that tutorials teach."""

from tui2048 import Variant, hookimpl


@hookimpl
def tui2048_variants() -> list[Variant]:
    return [
        Variant(name="3x3", rows=3, cols=3, goal=256, description="Short and tight"),
        Variant(name="2x4", rows=2, cols=4, goal=128, description="Two rows, no slack"),
        Variant(name="3x4", rows=3, cols=4, goal=1024, description="A row short"),
        Variant(name="5x5", rows=5, cols=5, goal=4096, description="Room for mistakes"),
        Variant(name="6x6", rows=6, cols=6, goal=8192, description="A long, easy climb"),
        Variant(name="8x8", rows=8, cols=8, goal=16384, description="Hard to lose"),
        Variant(name="4x6", rows=4, cols=6, goal=4096, description="Wide"),
        Variant(name="twos", four_chance=0, ends_at_goal=True, description="Every new tile is a 2"),
        Variant(name="even", four_chance=0.5, ends_at_goal=True, description="2 or 4, even odds"),
    ]
