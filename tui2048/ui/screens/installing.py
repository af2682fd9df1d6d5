"""Asking what to install, and showing how that goes."""

import os
import shlex
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, ProgressBar, Static

from tui2048.core.text import Problem, clean
from tui2048.play.plugin_keeper import PluginKeeper
from tui2048.plugin.manage.job import Job, Verb
from tui2048.plugin.manage.progress import RELAYED, Step
from tui2048.ui.screens.base import Dialog
from tui2048.ui.screens.plugin_cards import provided, where_to_find
from tui2048.ui.timing import off_thread
from tui2048.ui.widgets.buttons import ButtonRow, ButtonSpec

_ASK = "Type or paste the link of a git repository, or the path of a file or folder."
_WARNING = (
    "A plugin's code runs with your rights: it can read and change all of your files. Install "
    "only what you trust. Theme files are safe."
)
_STEPS = list(Step)


class SourceInput(Input, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES

    def __init__(self, typed: str) -> None:
        super().__init__(typed, placeholder="https://… or ~/Downloads/sea.toml", max_length=4096)
        self.cursor_blink = False  # An idle game sends nothing.


class SourceBox(Dialog[str]):
    """Its result is what to install."""

    AUTO_FOCUS = "SourceInput"

    def __init__(self, typed: str) -> None:
        super().__init__("Add a plugin")
        self.box = SourceInput(typed)

    def compose_panel(self) -> ComposeResult:
        yield from (Static(_ASK), self.box, Static(_WARNING, id="warning"))
        yield ButtonRow(
            ButtonSpec("install", "Install", "enter"), ButtonSpec("back", "Cancel", "esc")
        )

    def on_input_submitted(self) -> None:
        self.action_install()

    def action_install(self) -> None:
        source = self.box.value.strip().removeprefix("tui2048 plugins install ")
        # A terminal quotes the path of a file that is dropped on it.
        with suppress(ValueError):
            if not os.path.lexists(os.path.expanduser(source)):  # noqa: PTH111 (Path's can raise)
                [source] = shlex.split(source)
        if source:
            self.dismiss(source)


class Installing(Dialog[str]):
    """Its result is the name of the plugin, if it was installed."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "done")]

    def __init__(
        self,
        keeper: PluginKeeper,
        verb: Verb,
        subject: str,
        name: str,
        reload: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(f"{verb.capitalize()} {name}".strip())
        self._keeper, self._verb, self._subject, self._reload = keeper, verb, subject, reload
        self._job: Job | None = None
        self._installed: list[str] | None = None
        """None until it is over."""
        self._cancelled = False
        self._notes: list[str] = []
        self.step = Static("Starting…", id="step", markup=False)
        self.bar = ProgressBar(total=len(_STEPS) + 1, show_percentage=False, show_eta=False)
        self.text = Static(markup=False)

    def compose_panel(self) -> ComposeResult:
        yield from (self.step, self.bar, VerticalScroll(self.text))
        yield ButtonRow(ButtonSpec("back", "Cancel", "esc"), id="working")
        yield ButtonRow(ButtonSpec("done", "OK", "enter"), id="over")

    def on_mount(self) -> None:
        self.run_worker(self._work())

    def on_click(self, event: events.Click) -> None:
        if self._installed is None:
            event.prevent_default()  # A stray click must not throw a long download away.

    def action_back(self) -> None:
        if self._installed is not None:
            self.action_done()
        elif self._job is not None:
            self._cancelled = True
            self._job.cancel()
            self.step.update("Cancelling…")

    def action_done(self) -> None:
        if self._installed is not None:
            self.dismiss(next(iter(self._installed), None))

    async def _work(self) -> None:
        done = "installed" if self._verb == "install" else "upgraded"
        try:
            # Quitting cancels this worker, and so closes the job.
            with closing(job := self._keeper.start(self._verb, self._subject)):
                self._job = job
                names = await off_thread(lambda: job.follow(self._hear))
        except (Problem, OSError) as problem:
            self.call_later(self._finish, [], f"It was not {done}.", [f"The cause: {problem}"])
            return
        self._job = None
        await self._reload()  # Even if it was cancelled, which may have been too late.
        plugins = [plugin for plugin in self._keeper.plugins() if plugin.source.name in names]
        lines = [line for plugin in plugins for line in provided(plugin) + where_to_find(plugin)]
        if not all(plugin.enabled for plugin in plugins):
            lines.append("It is off until you enable it.")
        verdict = f"{done.capitalize()} {', '.join(names)}." if names else "Cancelled."
        self.call_later(self._finish, names, verdict, lines)

    def _hear(self, line: str) -> None:
        self.call_later(self._show, line)

    def _show(self, line: str) -> None:
        if self._cancelled:
            return
        if line in _STEPS:
            self.step.update(f"{line}…")
            self.bar.update(progress=_STEPS.index(Step(line)) + 1)
            self.text.update("")
        elif line.startswith(RELAYED):
            self.text.update(Content.styled(clean(line.strip(), 100), "$panel-muted"))
        elif not line.startswith("Replacing "):
            self._notes.append(line)

    def _finish(self, names: list[str], verdict: str, lines: list[str]) -> None:
        self._installed = names
        self.step.update(clean(verdict))
        self.text.update("\n".join(map(clean, lines + self._notes)))
        self.add_class("-over")
        if self._cancelled and not names:
            self.action_done()
