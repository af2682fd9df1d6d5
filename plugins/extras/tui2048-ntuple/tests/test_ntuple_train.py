"""The trainer, on a tiny scale."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from tui2048_ntuple.bitboard import pack, ranks_of
from tui2048_ntuple.judge import SAFE, Judge, worth
from tui2048_ntuple.late.block import misplaced
from tui2048_ntuple.late.network import risk
from tui2048_ntuple.network import ENTRIES
from tui2048_ntuple.stages import Stage
from tui2048_ntuple.train.command import main
from tui2048_ntuple.train.late.trainer import LateModel
from tui2048_ntuple.train.trainer import MainModel

from tui2048 import Board


def packed(position: str) -> int:
    return pack(ranks_of(Board.parse(position).cells))


@pytest.fixture
def folder(tmp_path: Path) -> Iterator[Path]:
    """A checkpoint is 800 MB, too much for pytest to keep."""
    yield tmp_path
    shutil.rmtree(tmp_path)


def test_it_learns_resumes_and_prunes(folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
    assert main(["main", str(folder), "--moves", "2e5", "--threads", "1"]) == 0
    first = capsys.readouterr().out
    pruning = ["--prune-at", "1e5", "--keep", "1000"]
    assert main(["main", str(folder), "--moves", "1e6", "--threads", "2", *pruning]) == 0
    second = capsys.readouterr().out

    assert "Resuming after 2" in second
    scores = re.findall(r"mean score (\S+)", (first + second).replace(",", ""))
    assert int(scores[-1]) > int(scores[0]) > 2000  # Random play scores about 1,100.
    model = MainModel()
    model.load(folder / "main.checkpoint")
    assert model.moves >= 1e6
    assert 900 < np.count_nonzero(model.weights[:ENTRIES]) <= 1000
    assert Judge.read(Stage.MAIN, folder).table.any()


def test_the_late_network_learns_and_is_stored_as_it_was(folder: Path) -> None:
    assert main(["late", str(folder), "--moves", "3e5"]) == 0
    model, stored = LateModel(), Judge.read(Stage.LATE, folder)
    model.load(folder / "late.checkpoint")
    roomy = packed("16384 8192 4096 2/4 2 0 0/0 0 0 0/0 0 0 0")
    cramped = packed("16384 8192 4096 2/2048 1024 512 4/256 32 16 8/8 4 2 0")
    risks = [risk(model.table, model.head, board) for board in (roomy, cramped)]
    assert 2 * risks[0] < risks[1]
    for board, learned in zip((roomy, cramped), risks, strict=True):
        assert worth(stored, board) / SAFE == pytest.approx(1 - learned, abs=0.01)


@pytest.mark.parametrize(
    ("position", "count"),
    [
        ("16384 8192 4096 256/2048 1024 512 2/0 0 0 0/0 0 0 0", 0),
        ("0 0 0 0/0 0 0 1024/0 0 0 4096/0 0 512 32768", 0),
        ("16384 8192 4096 2048/0 0 512 1024/0 0 0 0/0 0 0 0", 0.5),
        ("8192 16384 4096 2/2048 0 0 0/0 0 0 0/0 0 0 0", 2),
    ],
)
def test_steering_counts_the_tiles_outside_their_place(position: str, count: float) -> None:
    assert misplaced(packed(position), 0.5) == count


def test_a_bad_checkpoint_is_reported(folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
    np.savez(folder / "other.npz", table=np.zeros(3))
    (folder / "other.npz").rename(folder / "late.checkpoint")
    assert main(["late", str(folder), "--moves", "1"]) == 1
    assert "another shape" in capsys.readouterr().err
    (folder / "main.checkpoint").write_bytes(b"PK\3\4 cut short")
    assert main(["main", str(folder), "--moves", "1"]) == 1
    assert "cannot read the checkpoint" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--moves=0", "--moves=inf", "--threads=1.5", "--keep=1e9"])
def test_bad_numbers_are_refused(folder: Path, option: str) -> None:
    with pytest.raises(SystemExit):
        main(["main", str(folder), "--moves=1", option])
