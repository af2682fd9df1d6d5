"""Train one network: learn, and write its weights. Run it again to resume."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from time import monotonic

from tui2048_ntuple.network import ENTRIES
from tui2048_ntuple.stages import Stage
from tui2048_ntuple.train.late.trainer import LateModel
from tui2048_ntuple.train.trainer import MainModel

_CHECKPOINT_SECONDS = 180


def main(argv: Sequence[str] | None = None) -> int:
    """Run the trainer and return its exit status."""
    options = _parse(argv)
    stage = Stage(options.stage)
    output, checkpoint = stage.weights(options.folder), options.folder / f"{stage}.checkpoint"
    model = MainModel() if stage is Stage.MAIN else LateModel()
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            model.load(checkpoint)
            print(f"Resuming after {model.moves:,} moves", flush=True)
        if isinstance(model, MainModel):
            rounds = model.train(options.moves, options.threads, options.prune_at, options.keep)
        else:
            rounds = model.train(options.moves)
        _follow(model, rounds, options.moves, checkpoint)
        model.write(output)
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
    stages = parser.add_subparsers(dest="stage", required=True)
    for stage in Stage:
        add = stages.add_parser(stage).add_argument
        add("folder", type=Path, help="where checkpoints and weights are kept")
        add("--moves", type=count, required=True, help="moves to learn from in all, such as 2e9")
    add = stages.choices[Stage.MAIN].add_argument
    add("--prune-at", type=count, default=sys.maxsize, help="prune after this many; default: never")
    add("--keep", type=count, default="5e6", help="entries that pruning keeps; default: 5e6")
    add("--threads", type=count, default=os.cpu_count() or 1, help="default: one for each core")
    options = parser.parse_args(argv)
    if options.stage == Stage.MAIN and options.keep >= ENTRIES:
        parser.error(f"--keep must be less than {ENTRIES}")
    return options


def count(text: str) -> int:
    """A positive whole number, which may be written like 4e9."""
    number = float(text)
    if not (number >= 1 and number.is_integer()):
        raise ValueError(text)
    return int(number)


def _follow(
    model: MainModel | LateModel, rounds: Iterator[str], total: int, checkpoint: Path
) -> None:
    """Run the rounds, with a line of progress for each and a checkpoint now and then."""
    started = saved = monotonic()
    first = model.moves
    for result in rounds:
        speed = (model.moves - first) / (monotonic() - started)
        left = timedelta(seconds=max(total - model.moves, 0) // speed)
        print(
            f"{min(model.moves / total, 1):6.1%}  {model.moves:>13,} moves"
            f"  {speed / 1e6:.2f}M/s  {left} left  {result}",
            flush=True,
        )
        if model.moves >= total or monotonic() - saved > _CHECKPOINT_SECONDS:
            model.save(checkpoint)
            saved = monotonic()
