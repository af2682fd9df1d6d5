"""The weights file."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from tui2048_ntuple.archive import WeightsError
from tui2048_ntuple.bitboard import pack, symmetries
from tui2048_ntuple.network import ENTRIES_WITH_STEMS, entries, stem_entries
from tui2048_ntuple.weights import POINTS_PER_UNIT, read_weights, write_weights

RANDOM = np.random.default_rng(0)
BOARDS = [0, -1, *(pack(ranks) for ranks in RANDOM.integers(0, 16, (50, 16)).tolist())]
PAIRS = [
    pair
    for board in BOARDS
    for view in symmetries(board)
    for pair in zip(entries(view), stem_entries(view), strict=True)
]
"""Entries, each with its stem's entry."""


@pytest.fixture(scope="module")
def weights() -> Any:
    weights = np.zeros(ENTRIES_WITH_STEMS, np.float32)
    weights[np.array(PAIRS)] = RANDOM.normal(0, 50_000, (len(PAIRS), 2))
    return weights


@pytest.fixture(scope="module")
def written(weights: Any, tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("weights") / "main.npz"
    write_weights(path, weights)
    return path


def test_a_round_trip_adds_each_stem_to_its_entries(weights: Any, written: Path) -> None:
    pairs = np.array(PAIRS)
    expected = np.rint(weights[pairs] / POINTS_PER_UNIT).sum(axis=1)
    assert (read_weights(written)[pairs[:, 0]] == expected).all()


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_a_truncated_file_is_refused(written: Path, tmp_path: Path, kept: float) -> None:
    data = written.read_bytes()
    (tmp_path / "bad").write_bytes(data[: int(kept * len(data))])
    with pytest.raises(WeightsError):
        read_weights(tmp_path / "bad")


@pytest.mark.parametrize("where", [0.1, 0.4, 0.7, 0.9])
def test_a_changed_byte_is_refused(written: Path, tmp_path: Path, where: float) -> None:
    data = bytearray(written.read_bytes())
    data[int(where * len(data))] ^= 0x55
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(WeightsError):
        read_weights(tmp_path / "bad")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "format"),
        ({"low": np.zeros(3, np.uint8)}, "shape"),
        ({"stems": np.array([{}], object)}, "wrong type"),
    ],
)
def test_other_contents_are_refused(
    written: Path, tmp_path: Path, change: dict[str, Any], reason: str
) -> None:
    with np.load(written) as arrays:
        np.savez(tmp_path / "bad.npz", **{**arrays, **change})
    with pytest.raises(WeightsError, match=f"bad.npz: .*{reason}"):
        read_weights(tmp_path / "bad.npz")


def test_a_missing_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(WeightsError, match="absent"):
        read_weights(tmp_path / "absent.npz")
