"""Train one network: learn, prune, learn on, and write its weights. Run it again to resume."""

import argparse
import os
import sys
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from time import monotonic

from tui2048_ntuple.network import ENTRIES
from tui2048_ntuple.stages import Stage
from tui2048_ntuple.train.model import Model
from tui2048_ntuple.train.openings import finale_openings, main_openings
from tui2048_ntuple.train.trainer import train
from tui2048_ntuple.weights import weights_path, write_weights

_CHECKPOINT_SECONDS = 180


def main(argv: Sequence[str] | None = None) -> int:
    """Run the trainer and return its exit status."""
    options = _parse(argv)
    output = weights_path(options.folder, options.stage)
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        model = _begin(options.folder, options.stage)
        if not model.pruned and options.prune_at <= options.moves:
            _run(model, options.prune_at, options)
            model.prune(options.keep)
        _run(model, options.moves, options)
        write_weights(output, model.weights)
    except KeyboardInterrupt:
        print("Interrupted. The same command resumes from the last checkpoint.", file=sys.stderr)
        return 130
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tui2048_ntuple.train", description=__doc__)
    add = parser.add_argument
    add("stage", type=Stage, choices=list(Stage), help="finale needs main's checkpoint")
    add("folder", type=Path, help="where checkpoints and weights are kept")
    add("--moves", type=count, required=True, help="moves to learn from in all, such as 2e9")
    add("--prune-at", type=count, default=sys.maxsize, help="prune after this many; default: never")
    add("--keep", type=count, default="5e6", help="entries that pruning keeps; default: 5e6")
    add("--threads", type=count, default=os.cpu_count() or 1, help="default: one for each core")
    options = parser.parse_args(argv)
    if options.keep >= ENTRIES:
        parser.error(f"--keep must be less than {ENTRIES}")
    return options


def count(text: str) -> int:
    """A positive whole number, which may be written like 4e9."""
    number = float(text)
    if not (number >= 1 and number.is_integer()):
        raise ValueError(text)
    return int(number)


def _checkpoint(folder: Path, stage: Stage) -> Path:
    return folder / f"{stage}.checkpoint"


def _begin(folder: Path, stage: Stage) -> Model:
    """The stage's checkpoint, or else an untrained network."""
    if _checkpoint(folder, stage).exists():
        model = Model.load(_checkpoint(folder, stage))
        print(f"Resuming after {model.moves:,} moves", flush=True)
        return model
    if stage is Stage.MAIN:
        return Model.untrained(main_openings())
    main_weights = Model.load(_checkpoint(folder, Stage.MAIN)).weights
    print("Playing the main network to collect openings", flush=True)
    return Model.untrained(finale_openings(main_weights))


def _run(model: Model, until: int, options: argparse.Namespace) -> None:
    """Train up to `until` moves, with a line of progress for each round."""
    saved = monotonic()
    for result in train(model, options.stage, until, options.threads):
        left = timedelta(seconds=max(options.moves - model.moves, 0) // result.moves_per_second)
        print(
            f"{min(model.moves / options.moves, 1):6.1%}  {model.moves:>13,} moves"
            f"  {result.moves_per_second / 1e6:.2f}M/s  {left} left"
            f"  mean score {result.mean_score:,.0f}"
            f"  {1 << options.stage.goal} in {result.reached_goal:.1%}",
            flush=True,
        )
        if model.moves >= until or monotonic() - saved > _CHECKPOINT_SECONDS:
            model.save(_checkpoint(options.folder, options.stage))
            saved = monotonic()
