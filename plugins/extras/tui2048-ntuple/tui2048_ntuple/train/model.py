"""A network in training, and its checkpoint file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from tui2048_ntuple.network import ENTRIES, ENTRIES_WITH_STEMS
from tui2048_ntuple.train.learning import FROZEN, UNTRAINED, ErrorSums, Weights
from tui2048_ntuple.train.selfplay import Openings


@dataclass
class Model:
    """Everything needed to go on training. All threads update the arrays, without locks."""

    weights: Weights
    sums: ErrorSums
    openings: Openings
    moves: int = 0
    pruned: bool = False

    @classmethod
    def untrained(cls, openings: Openings) -> Self:
        """A network that values every board at nothing."""
        return cls(
            np.zeros(ENTRIES_WITH_STEMS, np.float32),
            np.full(ENTRIES_WITH_STEMS, UNTRAINED, np.complex64),
            openings,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a checkpoint, or raise `ValueError`."""
        try:
            with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
                arrays = file["weights"], file["sums"], file["openings"]
                model = cls(*arrays, int(file["moves"]), bool(file["pruned"]))
            if not model.weights.shape == model.sums.shape == (ENTRIES_WITH_STEMS,):
                raise ValueError("it holds a network of another shape")
        except (OSError, EOFError, KeyError, ValueError, BadZipFile) as error:
            raise ValueError(f"cannot read the checkpoint {path}: {error}") from error
        return model

    def save(self, path: Path) -> None:
        """Write a checkpoint. The previous one survives an interruption."""
        partial = path.with_name(path.name + ".partial")
        with partial.open("wb") as file:
            np.savez(file, **vars(self))
        partial.replace(path)

    def prune(self, keep: int) -> None:
        """Fix all but the `keep` six-cell entries that have met the most error at zero.

        That sum grows with how often an entry is used and how much is at stake when it is.
        """
        use = self.sums[:ENTRIES].imag
        dropped = use <= np.partition(use, -keep - 1)[-keep - 1]
        self.weights[:ENTRIES][dropped] = 0
        self.sums[:ENTRIES][dropped] = FROZEN
        self.pruned = True
