"""What all the processes of one server have in common."""

from dataclasses import dataclass, field
from mmap import mmap

from tui2048.plugin.loaded import Loaded
from tui2048.server.folder import Folder
from tui2048.server.limits import Limits


@dataclass
class Shared:
    folder: Folder
    limits: Limits
    secret: bytes = field(repr=False)
    bundled: list[Loaded] = field(default_factory=list)
    """The forker loads these plugins, so that players share their memory."""
    _crowded: mmap = field(default_factory=lambda: mmap(-1, 1))
    """Memory that stays shared across forks."""

    @property
    def crowded(self) -> bool:
        return bool(self._crowded[0])

    @crowded.setter
    def crowded(self, crowded: bool) -> None:
        self._crowded[0] = crowded
