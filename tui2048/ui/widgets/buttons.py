"""Textual's buttons, one row high, each with its key where there is room."""

from typing import NamedTuple

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Button


class ButtonSpec(NamedTuple):
    action: str
    """The screen's action, which is also the button's id."""
    label: str
    key: str = ""

    @property
    def keyed(self) -> str:
        return f"{self.label} ({self.key})" if self.key else self.label


class KeyButton(Button, inherit_css=False):
    FOCUS_ON_CLICK = False  # The list keeps the focus, so that Enter still picks from it.

    def __init__(self, spec: ButtonSpec, row: tuple[ButtonSpec, ...]) -> None:
        super().__init__(Content(spec.label), id=spec.action, action=f"screen.{spec.action}")
        self.active_effect_duration = 0  # Textual drops any click made during the effect.
        self._spec, self._row, self._keyed = spec, row, False

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """All the buttons of a row give up their keys together, and then their padding."""
        room = container.width + self.styles.margin.width  # The last has no margin to lose.
        self._keyed = sum(len(spec.keyed) + 3 for spec in self._row) < room
        if self._keyed:
            return len(self._spec.keyed) + 2
        padded = sum(len(spec.label) + 3 for spec in self._row) <= room + 1
        return len(self._spec.label) + 2 * padded

    def render(self) -> Content:
        label = Content.styled(str(self.label), "bold")
        return label + f" ({self._spec.key})" if self._keyed and self._spec.key else label


class ButtonRow(HorizontalGroup, inherit_css=False):
    def __init__(self, *specs: ButtonSpec, id: str | None = None) -> None:
        super().__init__(*(KeyButton(spec, specs) for spec in specs), id=id)
