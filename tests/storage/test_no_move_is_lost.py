"""Two terminals play while everything goes wrong around them."""

import io
import itertools
import shutil
from argparse import Namespace
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.storage.mishaps import damaged, full_disk, idle, move, overwrite, repaired, sit
from tui2048 import Move
from tui2048.cli import games, show, stats
from tui2048.core.rules import decide
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.play.game import PlayedElsewhere
from tui2048.play.records import best_score
from tui2048.storage.codec import encode
from tui2048.storage.exchange import import_game
from tui2048.storage.fold import Fold
from tui2048.storage.formats.transcript import Transcript
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths

terminals, picks = st.integers(0, 1), st.integers(0, 30)


def played_on(content, count, choice):
    """The log after some more moves on another machine."""
    fold = Fold(content)
    fold.feed(content[fold.size :])
    for _ in range(count):
        state = fold.timeline.state
        if legal := state.position.board.legal_moves:
            fold.feed(encode(decide(state, Move(legal[choice % len(legal)]), state.updated)))
    return bytes(fold.content)


def printed(command, **arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        try:
            command.run(Namespace(json=True, **arguments))
        except Problem as problem:
            print(problem)
    return out.getvalue()


class Misfortunes(RuleBasedStateMachine):
    def __init__(self, elsewhere):
        super().__init__()
        self.paths, self.elsewhere = Paths.find(), elsewhere
        for folder in (self.paths.data, elsewhere):
            shutil.rmtree(folder)
            folder.mkdir()
        self.room = None
        self.shown = set()
        """Each log as it was when its last move was shown."""
        self.backups = []
        self.seats = [sit(), sit()]
        self.left = [[], []]
        """The games that each terminal has left."""
        self.play(0, 4, 0)

    def teardown(self):
        self.room = None
        for terminal in (0, 1):
            self.seats[terminal].shelf.close()
        self.seats, self.left = [], []
        self.no_line_that_was_shown_is_gone()

    @contextmanager
    def at(self, terminal):
        with nullcontext() if self.room is None else full_disk(self.room):
            yield self.seats[terminal]

    def log(self, pick):
        """Any log, and most often one that is open."""
        logs = [seat.game.log.path for seat in self.seats if seat.game.log.path.exists()] * 2
        logs += sorted(self.paths.games.glob("*.jsonl"))
        return logs[pick % len(logs)] if logs else None

    def gone(self):
        files = [*self.paths.games.glob("*.jsonl"), *self.elsewhere.rglob("*.jsonl")]
        kept = [repaired(path.read_bytes()) for path in files]
        kept += [seat.game.log.content() for seat in self.seats]
        kept += [game.log.content() for left in self.left for game in left if game.trouble]
        return {line for line in self.shown if not any(log.startswith(line) for log in kept)}

    def replace(self, log, content, rename):
        overwrite(log, content, rename=rename)
        self.shown -= self.gone()  # No terminal can keep what it does not have open.
        self.shown.add(repaired(content))

    @rule(terminal=terminals, count=st.integers(1, 4), choice=st.integers(0, 3))
    def play(self, terminal, count, choice):
        with self.at(terminal) as seat, suppress(PlayedElsewhere):
            for _ in range(count):
                if not seat.state.over:
                    move(seat.game, choice=choice)
                    self.shown.add(seat.game.log.content())
                    assert seat.game.log.saved or "Cannot save" in str(seat.notices.told)

    @rule(terminal=terminals, pick=picks, how=st.sampled_from(["new", "daily", "resume"]))
    def leave_for_another_game(self, terminal, pick, how):
        with self.at(terminal) as seat, suppress(Problem):
            self.left[terminal].append(seat.game)
            if how == "resume" and (log := self.log(pick)):
                seat.take(seat.shelf.resume(log.stem))
            else:
                seat.take(seat.shelf.daily() if how == "daily" else seat.shelf.new(CLASSIC, "s"))

    @rule(terminal=terminals, killed=st.booleans())
    def start_again(self, terminal, killed):
        with self.at(terminal) as seat:
            if killed and self.room is None:
                idle(seat)
                told = []
            else:
                seat.shelf.close()
                told = [game for game, path in seat.shelf.put_aside() if path is None]
        for game in told:
            self.shown -= {line for line in self.shown if game.log.content().startswith(line)}
        with self.at(terminal):
            self.seats[terminal], self.left[terminal] = sit(), []

    @rule(room=st.sampled_from([None, None, 0, 500]))
    def fill_or_free_the_disk(self, room):
        self.room = room

    @rule(pick=picks, line=picks)
    def damage(self, pick, line):
        if log := self.log(pick):
            content = log.read_bytes()
            self.backups.append((log, content))
            overwrite(log, damaged(content, line % content.count(b"\n") + 1))

    @rule(pick=picks, rename=st.booleans())
    def restore(self, pick, rename):
        if self.backups:
            log, content = self.backups[pick % len(self.backups)]
            log.touch()
            self.replace(log, content, rename)

    @rule(pick=picks, back=st.integers(0, 3), on=st.integers(0, 3), how=st.integers(0, 3))
    def bring_a_version_from_another_machine(self, pick, back, on, how):
        if log := self.log(pick):
            rows = repaired(log.read_bytes()).splitlines(keepends=True)
            content = played_on(b"".join(rows[: max(1, len(rows) - back)]), on, pick)
            copy = log.with_stem(f"{log.stem}.sync-conflict-{pick}")
            if how == 0 and not copy.exists():
                copy.write_bytes(content)
                self.shown.add(content)
            elif how == 1:
                with self.at(0), suppress(Problem):
                    import_game(Library(self.paths), Transcript.of_log(content))
            else:
                self.replace(log, content, how == 2)

    @rule(terminal=terminals, pick=picks)
    def delete(self, terminal, pick):
        with self.at(terminal) as seat, suppress(Problem):
            if listed := seat.shelf.listing().games:
                id = listed[pick % len(listed)].id
                held = [*(other.game for other in self.seats), *self.left[terminal]]
                named = [game.log.content() for game in held if game.id == id]
                if self.paths.log(id).exists():
                    named.append(repaired(self.paths.log(id).read_bytes()))
                self.left[terminal].append(seat.game)
                seat.delete(id)
                self.shown -= {s for s in self.shown if any(log.startswith(s) for log in named)}

    @rule(terminal=terminals)
    def the_commands_agree_with_and_without_the_cache(self, terminal):
        def answers():
            shows = [printed(show, game=log.stem) for log in sorted(self.paths.games.glob("*"))[:2]]
            return printed(games), printed(stats), shows

        if self.room is None:
            seat = self.seats[terminal]
            seat.shelf.glance()
            printed(games)  # This takes back any logs that were put aside.
            cached = answers()
            warm = self.paths.cache.rename(self.paths.data / "warm")
            assert answers() == cached
            shutil.rmtree(self.paths.cache, ignore_errors=True)
            warm.rename(self.paths.cache)
            listed = seat.shelf.listing().games
            assert seat.best >= best_score(listed, "classic", assisted=seat.state.assisted)

    @invariant()
    def no_line_that_was_shown_is_gone(self):
        assert not self.gone()


def test_no_line_of_play_is_lost(monkeypatch, elsewhere):
    clock = itertools.count(1_700_000_000)
    for module in ("game", "shelf"):
        monkeypatch.setattr(f"tui2048.play.{module}.now", lambda: next(clock) + 0.5)
    monkeypatch.setattr("tui2048.play.shelf.random_seed", lambda: str(next(clock)))
    monkeypatch.setattr("tui2048.storage.sync.Syncer._start_timer", lambda _: None)
    for module in ("listing", "index"):
        monkeypatch.setattr(f"tui2048.storage.{module}.PAGE", 3)

    def machine():
        nonlocal clock
        clock = itertools.count(1_700_000_000)
        return Misfortunes(elsewhere)

    run_state_machine_as_test(machine, settings=settings(stateful_step_count=40))
