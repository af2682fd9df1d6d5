"""Offering to build the table that an engine lacks, and building it while play goes on."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from tui2048.core.text import clean
from tui2048.core.variant import Variant
from tui2048.play.actions import Question
from tui2048.play.notices import Notices
from tui2048.play.preferences import Preferences
from tui2048.play.seat import Report
from tui2048.plugin.catalog import Catalog
from tui2048.storage.files import look_at

if TYPE_CHECKING:
    from tui2048.engines.builder import Builder
    from tui2048.plugin.tables import Need


class Builds:
    """One at a time. Unless they are `allowed`, none is offered, and so none can begin."""

    def __init__(
        self, catalog: Catalog, preferences: Preferences, notices: Notices, *, allowed: bool
    ) -> None:
        self._catalog, self._preferences, self._notices = catalog, preferences, notices
        self._allowed = allowed
        self._offered: set[Path] = set()
        self.running: Builder | None = None

    def lacking(self, variant: Variant) -> Need | None:
        """The table that keeps the player's engine from answering."""
        preference = self._preferences.settings.engine
        return self._catalog.awaited(preference, variant) if self._allowed else None

    def to_offer(self, variant: Variant) -> Need | None:
        """The table that is lacking, but only once in a run, and never after a no."""
        need = None if self.running else self.lacking(variant)
        if need is None or need.path in self._offered or look_at(_refusal(need)):
            return None
        self._offered.add(need.path)
        return need

    def reconsider(self, variant: Variant) -> None:
        """Forget any no, as the player has asked for the engine."""
        if need := self.lacking(variant):
            self._offered.discard(need.path)
            _note_refusal(need, refused=False)

    def offer(self, need: Need) -> Question:
        """Anything but a yes counts as a no."""
        _note_refusal(need, refused=True)
        engine = need.engine
        about = f"{clean(engine.description, 100).rstrip('.')}. " if engine.description else ""
        text = (
            f"{about}The engine {engine.name} needs a table for {need.variant.name}. "
            f"That takes {need.cost}, and play goes on meanwhile. Build it now?"
        )
        return Question("Build Table", text, partial(self._start, need))

    def ask(self, variant: Variant) -> Question | Report:
        """What the action `build` does: it starts a build, or stops one."""
        if builder := self.running:
            text = f"{builder.share:.0%} of {builder.need} is built. Stop, and discard that?"
            return Question("Stop Building", text, partial(self._stop, builder))
        need = self.lacking(variant)
        return self.offer(need) if need else Report("There is no table to build for this game.")

    def close(self) -> None:
        if builder := self.running:
            builder.cancel()
            self._notices.add(f"The build of {builder.need} was stopped, and is discarded.")

    def _start(self, need: Need) -> Report:
        from tui2048.engines.builder import Builder  # Late, to keep the start quick.

        _note_refusal(need, refused=False)
        self._offered.add(need.path)  # If it fails, the next hint must not ask again.
        self.running = builder = Builder(self._catalog, need)
        Thread(target=self._build, args=[builder], daemon=True).start()
        return Report(narration=f"Building {need}. To stop, type build again.")

    def _stop(self, builder: Builder) -> Report:
        builder.cancel()
        if builder.need.built:
            return Report("It has just been finished.")
        self.running = None
        _note_refusal(builder.need, refused=True)
        return Report("The build is stopped.")

    def _build(self, builder: Builder) -> None:
        from tui2048.engines.worker import Cancelled

        need = builder.need
        with self._notices.of_problems(), suppress(Cancelled):
            try:
                builder.run()
            finally:
                if self.running is builder:
                    self.running = None
            self._notices.add(
                f"The engine {need.engine.name} is ready for {need.variant.name}.", again=True
            )


def _refusal(need: Need) -> Path:
    return need.path.with_suffix(".declined")


def _note_refusal(need: Need, *, refused: bool) -> None:
    with suppress(OSError):
        if refused:
            need.path.parent.mkdir(parents=True, exist_ok=True)
            _refusal(need).touch()
        else:
            _refusal(need).unlink()
