"""How much of a game counts on the leaderboard, judged from its log alone."""

import re
from contextlib import suppress
from math import inf
from pathlib import Path

from tui2048.core.daily import is_daily
from tui2048.core.events import Started
from tui2048.core.text import Problem
from tui2048.core.timeline import Timeline
from tui2048.server.seeds import Seeds
from tui2048.storage.cache import read_cache, write_cache
from tui2048.storage.files import read_limited
from tui2048.storage.fold import MAX_LOG_BYTES, Fold
from tui2048.storage.paths import Paths

DAY = 24 * 3600

_SNAPSHOT_BYTES = 256 << 10
"""A snapshot is written once it would save folding this much, which is about 3,000 moves."""
_ASSIST = re.compile(rb'"(?:hinted|jumped|engine)"')
_TIME = re.compile(rb'"time": *(\d+)')


def closing_time(started: Started) -> float:
    """A daily game's moves count only on its own day, because after that others can be replayed."""
    return (started.time // DAY + 1) * DAY if is_daily(started) else inf


def ranked_part(paths: Paths, id: str, seeds: Seeds) -> Timeline | None:
    """The game up to its end or its closing time, unless it had help before then.

    So an undo or a hint cannot take away a result that was already final. It may raise `OSError`.
    """
    try:
        fold = Fold(content := read_limited(paths.log(id), MAX_LOG_BYTES))
    except Problem:
        return None
    started, end = fold.timeline.state.started, len(content)
    if not seeds.dealt(started):
        return None
    if (closes := closing_time(started)) < inf:
        times = _TIME.finditer(content, fold.size)
        end = next((_line_of(time) for time in times if float(time[1]) >= closes), end)
    if assist := _ASSIST.search(content, fold.size, end):
        end = _line_of(assist)
    _feed(fold, content[:end], paths.cache / "ranked.json")
    state = fold.timeline.state
    return None if state.assisted or (assist and not state.over) else fold.timeline


def _feed(fold: Fold, content: bytes, snapshot: Path) -> None:
    """Without a snapshot, each move of one very long game would slow every reader by seconds."""
    if len(content) > _SNAPSHOT_BYTES and (saved := read_cache(snapshot)):
        fold.skip_to(saved, content)
    start = fold.size
    with suppress(Problem):  # The moves before a damaged or cut-off line are sound.
        fold.feed(content[start:])
    if fold.size - start > _SNAPSHOT_BYTES:
        write_cache(snapshot, fold.snapshot())


def _line_of(match: re.Match[bytes]) -> int:
    return match.string.rfind(b"\n", 0, match.start()) + 1
