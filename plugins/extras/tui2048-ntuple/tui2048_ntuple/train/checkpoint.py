"""A network in training, kept on disk so that a run can be resumed."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np


class Checkpointed:
    """A checkpoint holds all of its attributes, which are arrays and numbers."""

    def load(self, path: Path) -> None:
        """Take over a checkpoint's contents, or raise `ValueError`."""
        try:
            with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
                for name, held in vars(self).items():
                    stored = file[name]
                    if stored.shape != np.shape(held):
                        raise ValueError("it holds a network of another shape")
                    if stored.shape:
                        held[:] = stored
                    else:
                        setattr(self, name, stored.item())
        except (OSError, EOFError, KeyError, ValueError, BadZipFile) as error:
            raise ValueError(f"cannot read the checkpoint {path}: {error}") from error

    def save(self, path: Path) -> None:
        """The previous checkpoint survives an interruption."""
        partial = path.with_name(path.name + ".partial")
        with partial.open("wb") as file:
            np.savez(file, **vars(self))
        partial.replace(path)
