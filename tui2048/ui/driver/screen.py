"""A screen that is rendered once for each input."""

import asyncio
from typing import Self, TypeVar

from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui2048.ui.driver.app import TerminalApp

T = TypeVar("T")


class OneFrameScreen(Screen[T], inherit_css=False):
    """A screen that is rendered once for each input, where Textual would after every layout."""

    _beneath: list[Strip] | None = None

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """At its first showing, its widgets have only just been styled."""
        event.refresh_styles &= self.stack_updates > 0

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._beneath = None
        return super().refresh(*regions, **options)

    def _compositor_refresh(self) -> None:
        if isinstance(self.app, TerminalApp) and self.app.settling and self.is_active:
            self._dirty_widgets.clear()  # The compositor has kept their regions.
        else:
            super()._compositor_refresh()

    def draw_soon(self) -> None:
        """Draw the children that are refreshed in this turn without waiting for their messages."""

        def draw() -> None:
            due = [child for child in self.children if child._repaint_required]
            if due and not any(child._layout_required for child in due):
                self._dirty_widgets.update(due)
                self._on_timer_update()

        asyncio.get_running_loop().call_soon(draw)

    def lines_beneath(self, crop: Region) -> list[Strip]:
        """What the screen under this one shows, at a fifth of the cost of a transparent colour."""
        if self._beneath is None:
            stack = self.app.screen_stack
            self._beneath = stack[stack.index(self) - 1]._compositor.render_strips()
        lines = self._beneath[crop.y : crop.bottom]
        lines += [Strip.blank(0)] * (crop.height - len(lines))
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]
