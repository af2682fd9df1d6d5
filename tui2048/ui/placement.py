"""A Textual layout for widgets whose places have already been worked out."""

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from tui2048.render.geometry import Area


class Placement(Layout):
    name = "placement"

    def __init__(self) -> None:
        self._areas: dict[str, Area] = {}

    def move(self, areas: dict[str, Area]) -> bool:
        """Give each widget's area by its id; the rest are hidden. Return whether any changed."""
        changed, self._areas = areas != self._areas, areas
        return changed

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(Region(*area), NULL_OFFSET, NULL_SPACING, child, 0)
            for child in children
            if (area := self._areas.get(child.id or ""))
        ]
