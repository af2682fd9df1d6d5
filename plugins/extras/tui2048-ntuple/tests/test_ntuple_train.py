"""The trainer, on a tiny scale."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from tui2048_ntuple.network import ENTRIES, ENTRIES_WITH_STEMS
from tui2048_ntuple.stages import Stage, present
from tui2048_ntuple.train.command import main
from tui2048_ntuple.train.model import Model
from tui2048_ntuple.train.openings import finale_openings
from tui2048_ntuple.train.trainer import train
from tui2048_ntuple.weights import POINTS_PER_UNIT, SHIPPED, Networks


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
    model = Model.load(folder / "main.checkpoint")
    assert model.moves >= 1e6
    assert 900 < np.count_nonzero(model.weights[:ENTRIES]) <= 1000
    assert Networks(folder).table(Stage.MAIN).any()


def test_the_finale_is_learned_from_the_main_networks_games() -> None:
    weights = np.zeros(ENTRIES_WITH_STEMS, np.float32)
    with pytest.raises(ValueError, match="far enough"):
        finale_openings(weights, games=2)

    np.multiply(Networks(SHIPPED).table(Stage.MAIN), float(POINTS_PER_UNIT), out=weights[:ENTRIES])
    openings = finale_openings(weights, games=20)
    for opening in openings.tolist():
        ranks = [opening >> 4 * cell & 15 for cell in range(16)]
        assert present(ranks) == (Stage.FINALE, ranks)

    model = Model.untrained(openings)
    (result,) = train(model, Stage.FINALE, until=10_000, threads=1)
    assert result.mean_score > 0
    assert model.weights.any()


def test_a_bad_checkpoint_is_reported(folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
    assert main(["finale", str(folder), "--moves", "1"]) == 1
    assert "main.checkpoint" in capsys.readouterr().err
    (folder / "main.checkpoint").write_bytes(b"PK\3\4 cut short")
    assert main(["main", str(folder), "--moves", "1"]) == 1
    assert "cannot read the checkpoint" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--moves=0", "--moves=inf", "--threads=1.5", "--keep=1e9"])
def test_bad_numbers_are_refused(folder: Path, option: str) -> None:
    with pytest.raises(SystemExit):
        main(["main", str(folder), "--moves=1", option])
