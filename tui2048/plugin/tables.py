"""Where engines' tables are kept, and what the game knows of one."""

from pathlib import Path
from typing import NamedTuple

from tui2048.core.text import clean
from tui2048.core.variant import Variant
from tui2048.plugin.api import HintEngine, Table
from tui2048.plugin.context import folder_name
from tui2048.storage.files import look_at
from tui2048.storage.paths import Paths

_QUICK_SECONDS, _QUICK_MEGABYTES = 1, 10


class Cost(NamedTuple):
    """A `Table` without its code."""

    name: str
    seconds: float
    megabytes: float

    @classmethod
    def of(cls, table: Table) -> "Cost":
        return cls(table.name, float(table.seconds), float(table.megabytes))

    @property
    def slight(self) -> bool:
        """Whether to build it as the engine starts, without a word."""
        return self.seconds <= _QUICK_SECONDS and self.megabytes <= _QUICK_MEGABYTES

    def __str__(self) -> str:
        seconds = max(round(self.seconds), 1)
        time = f"{seconds} s" if seconds < 100 else f"{round(seconds / 60):,} minutes"
        return f"about {time} and up to {max(self.megabytes, 1):,.0f} MB of disk"


class Need(NamedTuple):
    """An engine's table for a variant."""

    engine: HintEngine
    variant: Variant
    cost: Cost
    path: Path

    @property
    def built(self) -> bool:
        return look_at(self.path) is not None

    @property
    def summary(self) -> str:
        """What the build found, if it said."""
        path = summary_path(self.path)
        return clean(path.read_text("utf-8", "replace")) if self.built and look_at(path) else ""

    def __str__(self) -> str:
        return f"{self.engine.name}'s table for {self.variant.name}"


def tables_of(plugin: str, paths: Paths) -> Path:
    return paths.tables / folder_name(plugin)


def table_path(plugin: str, name: str) -> Path:
    return tables_of(plugin, Paths.find()) / f"{name}.table"


def summary_path(table: Path) -> Path:
    return table.with_suffix(".summary")
